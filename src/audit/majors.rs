//! What it costs to join the major cities: as the second player to try, and to win.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::control::{Control, DEFAULT_TIME_LIMIT, Stopped};
use crate::money::Money;
use crate::plan::{Plan, PlanError, Position, Question, Stop, cheapest_plan};
use crate::workers::Workers;

/// The most choices of major cities that are each planned.
pub const MAX_CHOICES: usize = 500;

/// What two players pay between two major cities, one after the other.
#[derive(Clone, Debug)]
pub struct Chokepoint {
    pub cities: [usize; 2],
    pub first: Money,
    /// `None` if the second player is shut out.
    pub second: Option<Money>,
}

impl Chokepoint {
    pub fn extra(&self) -> Option<i64> {
        Some(self.second?.minus(self.first))
    }
}

#[derive(Clone, Debug)]
pub enum WinningNetworks {
    /// The board has no `majors_to_win`.
    NoRule,
    /// There are over [`MAX_CHOICES`] ways to choose this many cities.
    TooMany { wanted: usize },
    /// The cheapest first.
    Each { wanted: usize, networks: Vec<WinningNetwork> },
}

#[derive(Clone, Debug)]
pub struct WinningNetwork {
    pub cities: Vec<usize>,
    pub plan: Result<Plan, PlanError>,
}

fn join(position: &Position, cities: &[usize], control: &Control) -> Result<Plan, PlanError> {
    let stops = cities.iter().map(|&city| Stop::City(position.board().cities()[city].name.clone()));
    cheapest_plan(position, &Question::joining(stops), &control.within(DEFAULT_TIME_LIMIT))
}

/// The worst first.
pub(super) fn chokepoints(position: &Position, control: &Control) -> Result<Vec<Chokepoint>, Stopped> {
    let pairs: Vec<[usize; 2]> = position.board().majors().array_combinations().collect();
    let found = Workers::for_plans(position.board().post_count()).each(
        pairs.len(),
        "Pair of major cities",
        control,
        |pair, (): &mut ()| {
            let cities = pairs[pair];
            let first = join(position, &cities, control).ok()?;
            let second = join(&position.after_rival_builds(first.new_track()), &cities, control);
            Some(Chokepoint { cities, first: first.total, second: second.ok().map(|plan| plan.total) })
        },
    )?;
    Ok(found.into_iter().flatten().sorted_by_key(|found| Reverse(found.extra().unwrap_or(i64::MAX))).collect())
}

pub(super) fn winning_networks(position: &Position, control: &Control) -> Result<WinningNetworks, Stopped> {
    let board = position.board();
    let wanted = match board.rules().majors_to_win {
        None | Some(0) => return Ok(WinningNetworks::NoRule),
        Some(wanted) => wanted as usize,
    };
    let choices = board.majors().combinations(wanted.min(board.majors().count() + 1));
    let choices = choices.take(MAX_CHOICES + 1).collect_vec();
    if choices.len() > MAX_CHOICES {
        return Ok(WinningNetworks::TooMany { wanted });
    }
    let mut networks = Workers::for_plans(position.board().post_count()).each(
        choices.len(),
        "Choice of major cities",
        control,
        |choice, (): &mut ()| WinningNetwork {
            cities: choices[choice].clone(),
            plan: join(position, &choices[choice], control),
        },
    )?;
    networks.sort_by_key(|network| network.plan.as_ref().map_or(u64::MAX, |plan| plan.total.0));
    Ok(WinningNetworks::Each { wanted, networks })
}
