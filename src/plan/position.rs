//! A board, a price list and the track on it, as one player sees them.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::crowding::{Crowding, SectionLimits};
use super::estimate::Estimate;
use super::graph::{Graph, Way, flood};
use super::open_steps::open_steps;
use super::price::{Closed, Price, Pricer, StepKind};
use super::setting::{Avoid, Setting, SettingError};
use crate::board::{Board, LinkKind, PostId, Prices, Source, TrainKind};
use crate::game::{Conditions, Game, Player};
use crate::grid::{Edge, Point};
use crate::money::Money;

/// Prepared once, and shared by any number of questions.
#[derive(Clone, Debug)]
pub struct Position {
    pricer: Pricer,
    setting: Setting,
    graph: OnceLock<Graph>,
    estimate: OnceLock<Estimate>,
    lowest_meeting_price: OnceLock<Option<Money>>,
    starts: Vec<bool>,
    my_track: Vec<PostId>,
    limits: SectionLimits,
}

impl Position {
    /// An empty board at its own prices.
    pub fn open(board: Arc<Board>) -> Self {
        let prices = board.prices().clone();
        Self::priced(board, Setting::default(), prices, Conditions::default())
    }

    pub fn new(board: Arc<Board>, setting: Setting) -> Result<Self, SettingError> {
        Self::without_graph(board, setting).inspect(|position| _ = position.graph())
    }

    /// For judging a few steps. The graph, which takes most of the time, is made only if a search asks for it.
    pub(crate) fn without_graph(board: Arc<Board>, setting: Setting) -> Result<Self, SettingError> {
        let mut conditions = Conditions::default();
        if let Some((game, seat)) = &setting.game {
            conditions = Conditions::new(&board, game, *seat).map_err(SettingError::Event)?;
            game.check_name_lengths().map_err(SettingError::LongName)?;
            game.players[*seat].train_kind(board.rules()).map_err(SettingError::Train)?;
        }
        let mut changes =
            setting.game.as_ref().map(|(game, seat)| game.players[*seat].prices.clone()).unwrap_or_default();
        for (name, &amount) in &setting.prices {
            changes.shift_remove(name);
            changes.insert(name.clone(), amount);
        }
        let prices = board.prices_with(&changes).map_err(SettingError::Price)?;
        Ok(Self::priced(board, setting, prices, conditions))
    }

    /// The same position under another price list.
    pub fn repriced(&self, prices: Prices) -> Self {
        Self::priced(self.pricer.board.clone(), self.setting.clone(), prices, self.conditions().clone())
    }

    /// The position as it will be once the events are over, if any is in force.
    pub fn after_events(&self) -> Option<Self> {
        let calm =
            || Self::priced(self.board().clone(), self.setting.clone(), self.prices().clone(), Conditions::default());
        self.conditions().hold_in(0).then(calm)
    }

    /// The position once the player has drawn some sections.
    pub fn after_building(&self, sections: impl Iterator<Item = Edge>) -> Self {
        self.with_track(sections, |_, seat| seat)
    }

    /// The position once a rival, seated for the purpose, has drawn some sections.
    pub fn after_rival_builds(&self, sections: impl Iterator<Item = Edge>) -> Self {
        self.with_track(sections, |game, seat| {
            game.add_player();
            // At a full table nobody is added, and the last seat may be the player's own.
            let last = game.players.len() - 1;
            if last == seat { 0 } else { last }
        })
    }

    fn with_track(
        &self,
        sections: impl Iterator<Item = Edge>,
        builder: impl FnOnce(&mut Game, usize) -> usize,
    ) -> Self {
        let alone = || (Game::new(&Source::default(), 1), 0);
        let (mut game, seat) = self.setting.game.as_ref().map_or_else(alone, |(game, seat)| (Game::clone(game), *seat));
        let builder = builder(&mut game, seat);
        game.players[builder].track.extend(sections);
        let setting = Setting { game: Some((game.into(), seat)), ..self.setting.clone() };
        Self::priced(self.pricer.board.clone(), setting, self.prices().clone(), self.conditions().clone())
    }

    fn priced(board: Arc<Board>, setting: Setting, prices: Prices, conditions: Conditions) -> Self {
        let (owners, seat, players) = match &setting.game {
            Some((game, seat)) => (game.lay_on(&board).0, *seat, game.players.len()),
            None => (FxHashMap::default(), 0, 1),
        };
        let own_sections = owners.iter().filter(|(_, owner)| **owner == seat);
        let own_points = own_sections.flat_map(|(section, _)| section.ends()).sorted().dedup();
        let own: Vec<PostId> = own_points.filter_map(|at| board.post(at)).collect();

        let crowding = Crowding::new(&board, &owners, seat, players);
        let mut pricer =
            Pricer { seat, owners, closed: crowding.full_posts(), ..Pricer::on_empty_board(board, prices) };
        // A way that is avoided, or closed for a turn, is still open to rivals. So the limits are settled first.
        let limits = crowding.section_limits(&pricer);
        pricer.conditions = conditions;
        for &avoided in &setting.avoid {
            match avoided {
                Avoid::Post(at) => pricer.closed.extend(pricer.board.post(at).map(|post| (post, Closed::Avoided))),
                Avoid::Link(step) | Avoid::Step(step) => _ = pricer.avoided_steps.insert(step),
            }
        }
        let (graph, estimate, lowest_meeting_price) = Default::default();
        let mut position = Self {
            pricer,
            setting,
            graph,
            estimate,
            lowest_meeting_price,
            starts: Vec::new(),
            my_track: Vec::new(),
            limits,
        };
        position.my_track = position.largest_piece(&own);
        position.starts = position.reached_from(own);
        position
    }

    /// For each milepost, whether free steps join it to the player's track or to a city where track may start.
    fn reached_from(&self, mut seeds: Vec<PostId>) -> Vec<bool> {
        let board = self.board();
        if board.rules().starts_per_turn().is_some() {
            seeds.extend(board.majors().flat_map(|city| board.area(city)));
        }
        let mut reached = vec![false; board.post_count()];
        for post in self.piece(&seeds) {
            reached[post] = true;
        }
        reached
    }

    /// `own` is in order of x, then y, so that the first of equal pieces wins.
    fn largest_piece(&self, own: &[PostId]) -> Vec<PostId> {
        let own_sections_at = |post| self.free_steps(post).filter(|&to| self.is_own(post, to)).count();
        let sections = |piece: &Vec<PostId>| piece.iter().map(|&post| own_sections_at(post)).sum::<usize>();
        let mut pieces = self.pieces(own);
        if pieces.len() > 1 {
            pieces.sort_by_cached_key(|piece| Reverse(sections(piece)));
        }
        pieces.into_iter().next().unwrap_or_default()
    }

    fn is_own(&self, a: PostId, b: PostId) -> bool {
        self.owner(self.board().edge(a, b)) == Some(self.pricer.seat)
    }

    /// The mileposts that are one free step from `from`.
    fn free_steps(&self, from: PostId) -> impl Iterator<Item = PostId> {
        let needs_nothing = move |to| self.is_own(from, to) || self.board().needs_no_track(from, to);
        self.board().beside(from).filter(move |&to| needs_nothing(to) && self.step(from, to).is_ok())
    }

    /// Everything joined to `seeds` by free steps.
    pub fn piece(&self, seeds: &[PostId]) -> Vec<PostId> {
        self.unseen_piece(seeds, &mut FxHashSet::default())
    }

    fn unseen_piece(&self, seeds: &[PostId], seen: &mut FxHashSet<PostId>) -> Vec<PostId> {
        flood(seeds, |post| seen.insert(post), |from| self.free_steps(from))
    }

    /// The separate pieces that `seeds` lie in, each starting with its first seed.
    pub(super) fn pieces(&self, seeds: &[PostId]) -> Vec<Vec<PostId>> {
        let mut seen = FxHashSet::default();
        let piece = |&seed| self.unseen_piece(&[seed], &mut seen);
        seeds.iter().map(piece).filter(|piece| !piece.is_empty()).collect()
    }

    /// Whether a way is free, and not merely a section priced 0.
    pub fn is_free(&self, from: PostId, way: &Way) -> bool {
        way.out == 0 && self.step(from, way.to).is_ok_and(|price| price.kind != StepKind::Build)
    }

    /// The price of drawing between two mileposts that are beside each other.
    pub fn step(&self, from: PostId, to: PostId) -> Result<Price, Closed> {
        self.pricer.step(from, to)
    }

    /// What drawing to a milepost costs, before any surcharge.
    pub fn post_price(&self, post: PostId) -> Money {
        self.prices().amount(self.pricer.paid_for(post))
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.pricer.board
    }

    pub fn prices(&self) -> &Prices {
        &self.pricer.prices
    }

    pub fn conditions(&self) -> &Conditions {
        &self.pricer.conditions
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// The player who is advised, in a game.
    pub fn player(&self) -> Option<&Player> {
        self.setting.game.as_ref().map(|(game, seat)| &game.players[*seat])
    }

    /// The player's train, or outside a game the board's first.
    pub fn train(&self) -> TrainKind {
        let rules = self.board().rules();
        self.player().and_then(|player| player.train_kind(rules).ok()).unwrap_or_else(|| rules.first_train())
    }

    /// The mileposts that are closed to the player, and why.
    pub fn closed_posts(&self) -> impl Iterator<Item = (Point, Closed)> {
        self.pricer.closed.iter().map(|(&post, &why)| (self.board().point(post), why))
    }

    #[inline]
    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| open_steps(&self.pricer, &self.limits))
    }

    pub fn estimate(&self) -> &Estimate {
        self.estimate.get_or_init(|| Estimate::new(self.board(), self.prices(), self.graph()))
    }

    /// For each milepost, whether it is reached at the outset.
    pub fn starts(&self) -> &[bool] {
        &self.starts
    }

    pub fn has_track(&self) -> bool {
        !self.my_track.is_empty()
    }

    /// On a board without `major_city_starts`, a player's first section may be drawn from anywhere.
    pub fn may_start_anywhere(&self) -> bool {
        !self.has_track() && self.board().rules().starts_per_turn().is_none()
    }

    /// The player's largest piece of track.
    pub fn my_track(&self) -> &[PostId] {
        &self.my_track
    }

    /// A milepost of each other piece of the player's track: one in a city, where it has any.
    pub fn loose_pieces(&self) -> Vec<Point> {
        let board = self.board();
        let track = self.player().map_or(&[][..], |player| &player.track);
        let own = track.iter().filter(|&&section| self.owner(section) == Some(self.pricer.seat));
        let ends = own.filter_map(|&section| board.ends(section)).flatten().collect_vec();
        let loose = self.pieces(&ends).into_iter().filter(|piece| !self.my_track.contains(&piece[0]));
        let mark = |piece: Vec<PostId>| {
            piece.iter().copied().find(|&post| board.city_index(post).is_some()).unwrap_or(piece[0])
        };
        loose.map(|piece| board.point(mark(piece))).collect()
    }

    /// The seat that has drawn a section.
    pub fn owner(&self, section: Edge) -> Option<usize> {
        self.pricer.owners.get(&section).copied()
    }

    pub fn closed(&self, post: PostId) -> Option<Closed> {
        self.pricer.closed.get(&post).copied()
    }

    /// Whether a step, or either end of it, is to be avoided.
    pub fn is_avoided(&self, [a, b]: [PostId; 2]) -> bool {
        let has_avoided_end = [a, b].iter().any(|&end| self.closed(end) == Some(Closed::Avoided));
        has_avoided_end || self.pricer.avoided_steps.contains(&self.board().edge(a, b))
    }

    /// The cities and ports at which the player may not draw every open section.
    pub fn limits(&self) -> &SectionLimits {
        &self.limits
    }

    /// Whether some line cannot be drawn from its other end for the same cost, give or take the price of its ends.
    /// The fast searches rest on that.
    pub(super) fn has_lopsided_step(&self) -> bool {
        self.lowest_meeting_price().is_none()
    }

    /// That of the cheapest milepost. `None` if some step is lopsided.
    pub(super) fn lowest_meeting_price(&self) -> Option<Money> {
        *self.lowest_meeting_price.get_or_init(|| {
            let is_lopsided = self.has_lopsided_gate() || self.graph().has_one_way_section();
            self.board().posts().map(|post| self.post_price(post)).min().filter(|_| !is_lopsided)
        })
    }

    /// Whether a line through some gate pays more from one side than from the other.
    pub(super) fn has_lopsided_gate(&self) -> bool {
        self.gates().any(|[a, b]| !self.starts[a] && self.post_price(a) != self.post_price(b))
    }

    /// The ends of each gate.
    pub(super) fn gates(&self) -> impl Iterator<Item = [PostId; 2]> {
        let gates = self.board().links().iter().filter(|link| link.kind == LinkKind::Gate);
        gates.filter_map(|gate| self.board().ends(gate.ends))
    }

    /// Whether some city or port has too little room for a line to pass through it.
    pub fn has_tight_place(&self) -> bool {
        self.limits.all().iter().any(|limit| limit.room == 1)
    }
}
