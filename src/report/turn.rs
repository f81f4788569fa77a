//! The advice for a turn in sentences.

use itertools::Itertools;

use super::orders::Narrator;
use super::places::{self, city_or_landmark};
use super::{events, games};
use crate::advice::{Advice, Following, Oddity, RankedRun, Reason, Run, Verdict};
use crate::board::Board;
use crate::game::Player;
use crate::grid::Point;
use crate::money::Money;
use crate::names;
use crate::plan::Position;
use crate::play::{Action, Effect};
use crate::words::{self, count, list};

/// A lead of fewer turns than this is too small to tell.
const LEAST_LEAD: f64 = 0.1;

/// One thing to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub text: String,
    /// If it is to build, a line for each stroke of the crayon.
    pub strokes: Vec<String>,
}

impl Instruction {
    fn on_one_line(&self) -> String {
        if self.strokes.is_empty() {
            self.text.clone()
        } else {
            format!("{}: {}", self.text, self.strokes.join(", then "))
        }
    }
}

/// What to do now.
pub fn instructions(advice: &Advice, position: &Position) -> Vec<Instruction> {
    let track = position.player().map_or(&[][..], |player| &player.track);
    let mut narrator = Narrator::new(position.board(), track);
    let instruction = |(action, effect): (&Action, &Effect)| {
        let strokes = narrator.strokes(action.sections()).into_iter().map(|stroke| stroke.text).collect();
        Instruction { text: describe(action, effect, position.board()), strokes }
    };
    advice.actions.iter().zip(&advice.effects).map(instruction).collect()
}

/// A line for each stroke that the player's last turn built.
pub fn to_crayon(player: &Player, board: &Board) -> Vec<String> {
    let sections = player.left_to_crayon().collect_vec();
    let older = player.track.iter().filter(|&&edge| sections.iter().all(|section| section.edge() != edge));
    Narrator::new(board, older).strokes(&sections).into_iter().map(|stroke| stroke.text).collect()
}

/// Why the train cannot run this turn, if that is not plain.
pub fn holdup(position: &Position) -> Option<String> {
    let player = position.player()?;
    match (player.lost_turn(), player.spent()) {
        (Some(0), _) => Some("A derailment has cost you this turn.".into()),
        (Some(_), _) => Some("A derailment has cost you your next turn.".into()),
        (None, spent) => Some(format!("You have spent {} this turn, so only building is left.", spent?)),
    }
}

/// Why.
pub fn reasons(advice: &Advice) -> Vec<String> {
    let is_discarding = advice.actions == [Action::Discard];
    let why = match (advice.verdict, &advice.runs[..]) {
        (_, runs) if let Following::Chosen(index) = advice.following => Some(match runs[index].turns_behind {
            behind if behind < LEAST_LEAD => "This follows the run that you chose, which is as good as any.".into(),
            behind => format!("This follows the run that you chose, about {behind:.1} turns behind the best."),
        }),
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
            Some(format!("{when}A new hand is likely to win {lead} sooner than the best run, though it takes a turn."))
        }
        (Verdict::Run, [first, second, ..]) => Some(comparison(first, second)),
        (Verdict::Run, _) => None,
    };
    let cut_short =
        advice.is_cut_short.then(|| "A limit ended the search, and this is the best that it had found.".into());
    let oddities = advice.oddities.iter().map(oddity);
    let lapsed = (advice.following == Following::BestInstead)
        .then(|| "The run that you chose can no longer be made or paid for.".into());
    oddities.chain(lapsed).chain(why).chain(cut_short).collect()
}

/// Each names the field of the game's file.
fn oddity(oddity: &Oddity) -> String {
    match oddity {
        Oddity::UnknownLoad(cause) => words::sentence(format!("of the loads aboard, {cause}")),
        Oddity::TooManyLoads { aboard, room } => format!(
            "The train has room for {}, but {aboard} are aboard. Correct its loads (aboard) or its kind (train.kind).",
            count(*room, "load")
        ),
        Oddity::OnNoTrack(at) => format!(
            "No track comes to {at}, where the train stands (train.at). Unless you correct that, it must be built to first."
        ),
        Oddity::FromAfar(from) => format!(
            "The train cannot have come from {from} (train.from), which is not next to it. It is taken to face either way."
        ),
        Oddity::UnknownRival(name) => format!("The fee is marked as paid to {name} (turn.paid), who is not playing."),
    }
}

pub(super) fn summary(advice: &Advice, position: &Position) -> Vec<String> {
    let now = match &instructions(advice, position)[..] {
        [] => "There is nothing to do this turn.".into(),
        all => format!("This turn: {}.", all.iter().map(Instruction::on_one_line).join("; ")),
    };
    let events = position.conditions().events.iter().map(|(event, _)| words::sentence(events::in_force(event)));
    let forecast = advice
        .winning_turn
        .map(|turn| format!("You should win in about {}, this one included.", count(turn.round() as usize, "turn")));
    let pieces = games::loose_pieces("Your", &position.loose_pieces(), position.board());
    [now]
        .into_iter()
        .chain(holdup(position))
        .chain(events)
        .chain(reasons(advice))
        .chain(forecast)
        .chain(pieces)
        .collect()
}

/// "run 7 to Lyon", "deliver Wine, +$14M".
pub fn describe(action: &Action, effect: &Effect, board: &Board) -> String {
    match action {
        Action::Start { at } => format!("start at {}", city_or_landmark(*at, board)),
        Action::Move { path } => {
            format!(
                "{}run {}{}{}",
                ferry(effect.from, path, board).unwrap_or_default(),
                path.len(),
                route(effect.from, path, board),
                fees(&effect.fees_to, board)
            )
        }
        Action::PickUp { load } => format!("pick up {load}"),
        Action::Drop { load } => format!("drop {load}"),
        Action::Deliver { load, .. } => format!("deliver {load}, +{}", effect.amount),
        Action::Build { .. } => format!("build {}", effect.amount),
        Action::Upgrade { to } => format!("upgrade to the {to} for {}", effect.amount),
        Action::Discard => "discard the hand".into(),
    }
}

/// " through Paris to Lyon", or " to the milepost 3 SW of Lyon".
fn route(from: Option<Point>, path: &[Point], board: &Board) -> String {
    let Some(&end) = path.last() else { return String::new() };
    let city = |at: Point| board.city_at(at).map(|city| &city.name);
    let on_the_way = path.iter().map(|&at| city(at)).skip_while(|&name| name == from.and_then(city));
    let passed = on_the_way.flatten().dedup().filter(|&name| Some(name) != city(end)).collect_vec();
    let through = if passed.is_empty() { String::new() } else { format!(" through {}", list(passed, "and")) };
    let place = match city(end) {
        Some(_) => places::landmark(end, board),
        None => places::port(end, board).unwrap_or_else(|| format!("the milepost {}", places::landmark(end, board))),
    };
    format!("{through} to {place}")
}

/// "take the Dover ferry, and at half speed ", if the move starts with one that stops the train.
fn ferry(from: Option<Point>, path: &[Point], board: &Board) -> Option<String> {
    let (port, far_port) = (board.post(from?)?, board.post(*path.first()?)?);
    let link = board.link_between(port, far_port).filter(|link| link.stops_trains())?;
    Some(format!("take {}, and at half speed ", places::with_article(&places::link_from(port, link, board))))
}

fn fees(rivals: &[String], board: &Board) -> String {
    if rivals.is_empty() {
        return String::new();
    }
    let each = if rivals.len() > 1 { " each" } else { "" };
    format!(", paying {} {}{each}", list(rivals.iter().map(|name| names::tidy(name)), "and"), board.rules().track_fee())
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
        format!("the first {of_first}, and the second {of_second}")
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
    format!("The first run beats the second by about {:.1} turns, because {because}: {nets}.", second.turns_behind)
}
