//! A question settled against a position: which mileposts satisfy each stop, and where drawing starts.

use itertools::Itertools;

use super::position::Position;
use super::question::{MAX_STOPS, Question, Stop, StopError};
use super::reach::Departure;
use super::refusal::{NoPlan, PlanError};
use crate::board::PostId;

#[derive(Clone, Debug)]
pub(crate) struct Task<'a> {
    pub position: &'a Position,
    /// In the order asked, with `majors:N` and then any stop that the rules add at the end.
    pub places: Vec<Place>,
    /// How many of `places` were asked for.
    pub asked: usize,
    pub one_way: bool,
    /// The first stop is taken as reached.
    pub assumed: bool,
    /// A place that is wholly reached at the outset, or taken to be.
    pub anchor: usize,
    /// When a tree is itemized, none of these steps is drawn from its first milepost.
    pub barred: Vec<[PostId; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub stop: Stop,
    /// The open mileposts that satisfy the stop, in order.
    pub posts: Vec<PostId>,
    is_start: bool,
}

impl Stop {
    /// The mileposts that satisfy the stop, open or not.
    pub fn posts(&self, position: &Position) -> Result<Vec<PostId>, PlanError> {
        let board = position.board();
        let areas =
            |cities: &mut dyn Iterator<Item = usize>| cities.flat_map(|city| board.area(city)).copied().collect();
        Ok(match self {
            Stop::City(name) => board.area(board.city_names().whole(name).map_err(StopError::from)?).to_vec(),
            Stop::Post(at) if !board.contains(*at) => return Err(NoPlan::OffMap(*at).into()),
            Stop::Post(at) => vec![board.post(*at).ok_or(NoPlan::NoPost(*at))?],
            Stop::MyTrack if !position.has_track() => return Err(StopError::NoTrack.into()),
            Stop::MyTrack => position.my_track().to_vec(),
            Stop::Load(load) => areas(&mut board.suppliers(board.find_load(load).map_err(StopError::from)?)),
            Stop::AnyMajor | Stop::Majors(_) => {
                let majors = board.majors().count();
                if majors < quota(self).max(1) {
                    return Err(StopError::TooFewMajors { asked: self.clone(), majors }.into());
                }
                areas(&mut board.majors())
            }
        })
    }
}

impl Place {
    fn new(position: &Position, stop: &Stop) -> Result<Self, PlanError> {
        let mut posts = stop.posts(position)?;
        let is_start = posts.iter().all(|&post| position.starts()[post]);
        let closure = posts.iter().find_map(|&post| position.closed(post));
        posts.retain(|&post| position.closed(post).is_none());
        posts.sort_unstable();
        match closure.filter(|_| posts.is_empty()) {
            Some(cause) => Err(NoPlan::Closed { stop: stop.clone(), cause }.into()),
            None => Ok(Self { stop: stop.clone(), posts, is_start }),
        }
    }

    pub fn holds(&self, post: PostId) -> bool {
        self.posts.binary_search(&post).is_ok()
    }

    /// How many major cities this stop wants, or 0 if any one milepost satisfies it.
    pub fn quota(&self) -> usize {
        Some(quota(&self.stop)).filter(|&quota| quota > 1).unwrap_or(0)
    }
}

fn quota(stop: &Stop) -> usize {
    if let Stop::Majors(count) = stop { *count } else { 0 }
}

impl<'a> Task<'a> {
    pub fn new(position: &'a Position, question: &Question) -> Result<Self, PlanError> {
        let majors = question.stops.iter().filter(|stop| quota(stop) > 0).max_by_key(|stop| quota(stop));
        let stops: Vec<_> = question.stops.iter().filter(|stop| quota(stop) == 0).unique().chain(majors).collect();
        match stops.len() {
            0 => return Err(StopError::NoStops.into()),
            1..=MAX_STOPS => {}
            count => return Err(StopError::TooMany(count).into()),
        }
        Self::of_stops(position, question, &stops)
    }

    /// The same stops and a major city, where a game's first track must start. The limit on stops does not count it.
    pub fn as_legal_opening(&self, question: &Question) -> Result<Self, PlanError> {
        let stops = self.places[..self.asked].iter().map(|place| &place.stop).chain([&Stop::AnyMajor]);
        Self::of_stops(self.position, question, &stops.collect_vec())
    }

    fn of_stops(position: &'a Position, question: &Question, stops: &[&Stop]) -> Result<Self, PlanError> {
        let (mut places, errors): (Vec<_>, Vec<_>) =
            stops.iter().map(|stop| Place::new(position, stop)).partition_result();
        // Bad input is reported before the lack of a plan.
        if let Some(error) = errors.into_iter().min_by_key(|error| matches!(error, PlanError::NoPlan(_))) {
            return Err(error);
        }
        let (asked, board) = (places.len(), position.board());
        let opens_at_major = board.rules().starts_per_turn().is_some() && board.majors().next().is_some();
        let added = if question.one_way {
            None
        } else if position.has_track() && !question.detached {
            Some(Stop::MyTrack).filter(|stop| !stops.contains(&stop))
        } else if places.iter().any(|place| place.is_start) {
            None
        } else {
            (position.setting().game.is_some() && opens_at_major).then_some(Stop::AnyMajor)
        };
        if let Some(stop) = added {
            places.push(Place::new(position, &stop)?);
        }
        // The anchor with the least choice in it leaves the least to search.
        let choice = |&index: &usize| (places[index].quota(), position.pieces(&places[index].posts).len());
        let anchor = (0..places.len()).filter(|&index| places[index].is_start && !question.one_way).min_by_key(choice);
        Ok(Self {
            position,
            places,
            asked,
            one_way: question.one_way,
            assumed: anchor.is_none(),
            anchor: anchor.unwrap_or(0),
            barred: Vec::new(),
        })
    }

    pub fn quota(&self) -> usize {
        self.places.iter().map(Place::quota).max().unwrap_or(0)
    }

    /// The two ends, if the task is a single route.
    pub fn ends(&self) -> Option<(Departure<'_>, &[PostId])> {
        let ([from, to], 0) = (&self.places[..], self.quota()) else { return None };
        let starts = (!self.one_way).then(|| self.position.starts());
        Some((Departure { posts: &from.posts, assumed: self.assumed, starts }, &to.posts))
    }

    /// The end of a route between the two stops that satisfies the anchor.
    pub fn start_of(&self, line: &[PostId]) -> PostId {
        line[if self.anchor == 0 { 0 } else { line.len() - 1 }]
    }

    /// For each milepost, whether it is reached before anything is drawn, with the first stop taken at `start`.
    pub fn reached(&self, start: PostId) -> Vec<bool> {
        let mut reached = self.position.starts().to_vec();
        if self.one_way {
            reached.fill(false);
        }
        if self.assumed {
            self.position.piece(&[start]).into_iter().for_each(|post| reached[post] = true);
        }
        reached
    }
}
