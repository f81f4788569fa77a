//! The advice for a turn in sentences.

use itertools::Itertools;

use super::orders::Narrator;
use super::places::city_or_landmark;
use crate::advice::{Advice, RankedRun, Reason, Run, Verdict};
use crate::board::Board;
use crate::money::Money;
use crate::names;
use crate::play::Action;
use crate::words::{self, count, list};

/// A lead of fewer turns than this is too small to tell.
const LEAST_LEAD: f64 = 0.1;

/// What to do now.
pub fn actions(advice: &Advice, board: &Board) -> Vec<String> {
    let mut steps = advice.actions.iter().map(|action| describe(action, board)).collect_vec();
    if !advice.fees_to.is_empty() {
        let rivals = list(advice.fees_to.iter().map(|name| names::tidy(name)), "and");
        let each = if advice.fees_to.len() > 1 { " each" } else { "" };
        let first_move = advice.actions.iter().position(|action| matches!(action, Action::Move { .. }));
        steps.insert(
            first_move.unwrap_or(0),
            format!("pay {rivals} {}{each} for their track", board.rules().track_fee()),
        );
    }
    steps
}

/// Why, and when the win is to be expected.
pub fn reasons(advice: &Advice) -> Vec<String> {
    let is_discarding = advice.actions == [Action::Discard];
    let why = match (advice.verdict, &advice.runs[..]) {
        (Verdict::Finish { track_left: Money::ZERO }, _) => Some("You have the cash and the network to win.".into()),
        (Verdict::Finish { track_left }, _) => Some(format!(
            "You have the cash to win, and enough for the {track_left} that the winning network still lacks."
        )),
        (Verdict::NoRun { .. }, _) if advice.demands.is_empty() => Some("You have no demand cards.".into()),
        (Verdict::NoRun { has_deck }, _) => {
            let then = if has_deck && !is_discarding { " Discard it as soon as you may." } else { "" };
            Some(format!("No demand in this hand can be reached and paid for.{then}"))
        }
        (Verdict::Discard { turns_saved }, _) => {
            let lead =
                if turns_saved < LEAST_LEAD { "a little".into() } else { format!("about {turns_saved:.1} turns") };
            let when = if is_discarding { "" } else { "Spend nothing more, and discard next turn. " };
            Some(format!("{when}A new hand is likely to win {lead} sooner than run 1, though it takes a turn."))
        }
        (Verdict::Run, [first, second, ..]) => Some(comparison(first, second)),
        (Verdict::Run, _) => None,
    };
    let forecast = advice
        .winning_turn
        .map(|turn| format!("You should win in about {}, this one included.", count(turn.round() as usize, "turn")));
    let cut_short =
        advice.is_cut_short.then(|| "A limit ended the search, and this is the best that it had found.".into());
    let unknown = advice.unknown_loads.iter().map(|cause| words::sentence(format!("of the loads aboard, {cause}")));
    unknown.chain(why).chain(forecast).chain(cut_short).collect()
}

pub(super) fn summary(advice: &Advice, board: &Board) -> Vec<String> {
    let now = match &actions(advice, board)[..] {
        [] => "There is nothing to do this turn.".into(),
        actions => format!("This turn: {}.", actions.join("; ")),
    };
    [now].into_iter().chain(reasons(advice)).collect()
}

fn describe(action: &Action, board: &Board) -> String {
    match action {
        Action::Start { at } => format!("start at {}", city_or_landmark(*at, board)),
        Action::Move { path } => {
            let end = path.last().map(|&at| format!(" to {}", city_or_landmark(at, board))).unwrap_or_default();
            format!("run {}{end}", count(path.len(), "milepost"))
        }
        Action::PickUp { load } => format!("pick up {load}"),
        Action::Drop { load } => format!("drop {load}"),
        Action::Deliver { load, card } => format!("deliver {load} for card {card}"),
        Action::Build { sections } => {
            let strokes = Narrator::new(board, []).strokes(sections);
            format!("build {}", strokes.iter().map(|stroke| &stroke.text).join(", and "))
        }
        Action::Upgrade { to } => format!("upgrade to the {to}"),
        Action::Discard => "discard the hand".into(),
    }
}

fn comparison(first: &RankedRun, second: &RankedRun) -> String {
    let figures = |run: &Run| {
        let verb = if run.net() < 0 { "loses" } else { "clears" };
        format!("{verb} {} in {}", Money(run.net().unsigned_abs()), count(run.turns(), "turn"))
    };
    let (of_first, of_second) = (figures(&first.run), figures(&second.run));
    let nets = if of_first == of_second {
        format!("each {of_first}")
    } else {
        format!("run 1 {of_first}, and run 2 {of_second}")
    };
    if second.turns_behind < LEAST_LEAD {
        return format!("The first two runs are as good as each other: {nets}.");
    }
    let because = match first.reason_over(second) {
        Reason::Wins => "it brings the cash to win".into(),
        Reason::WinsSooner => "it wins sooner".into(),
        Reason::EarnsFaster => "it earns faster".into(),
        Reason::BuildsNetwork => format!("it takes {} off the winning network", first.network_saving),
        Reason::NewCardSooner => format!(
            "it brings a new card in turn {}, not {}",
            first.run.first_delivery_turn(),
            second.run.first_delivery_turn()
        ),
        Reason::BetterPlaced => "it leaves you better placed for the cards to come".into(),
    };
    format!("Run 1 beats run 2 by about {:.1} turns, because {because}: {nets}.", second.turns_behind)
}
