//! A playtest's findings in words.

use crate::board::Board;
use crate::playtest::{Estimate, Figure, Imbalance, MOST_ROUNDS, Part, Results, Share, Shift};
use crate::report::findings;
use crate::report::places::{link_name, with_article};
use crate::words::{capitalized, count};

pub const CAVEAT: &str = "The players are programs that follow the quick advice, and event cards are left out.";

fn margin(estimate: Estimate, decimals: usize) -> String {
    estimate.margin.map(|margin| format!(" ± {margin:.decimals$}")).unwrap_or_default()
}

/// "51.2 ± 0.6".
fn with_margin(estimate: Estimate) -> String {
    format!("{:.1}{}", estimate.value, margin(estimate, 1))
}

/// "34% ± 5".
fn per_cent(share: Share) -> String {
    format!("{:.0}%{}", share.per_cent().value, margin(share.per_cent(), 0))
}

/// How long a game lasts, how that has moved, and any error that the games suffer from.
pub fn headline(results: &Results, shifts: Option<&[Shift]>) -> Vec<String> {
    let lengths = results.lengths();
    let mut lines = vec![match lengths.first().zip(lengths.last()) {
        Some(((shortest, _), (longest, _))) => {
            let rounds = with_margin(results.rounds());
            format!("A game lasts {rounds} rounds. The shortest took {shortest}, and the longest {longest}.")
        }
        None => "No game has been won.".into(),
    }];
    if let Some(shifts) = shifts {
        let length = shifts.iter().find(|shift| shift.figure == Figure::Rounds && shift.is_sure).map(|shift| {
            let way = if shift.change.value > 0.0 { "longer" } else { "shorter" };
            format!(
                "It is {} rounds {way} than before.",
                with_margin(Estimate { value: shift.change.value.abs(), ..shift.change })
            )
        });
        lines.extend(length);
        lines.push(match shifts.iter().filter(|shift| shift.is_sure).count() {
            0 => format!(
                "On the same shuffles as before, no change is sure after {}.",
                count(results.games.len(), "game")
            ),
            moved => format!(
                "On the same shuffles as before, {} moved by more than chance explains.",
                count(moved, "figure")
            ),
        });
    }
    lines.extend(findings::errors(results.board.draft()));
    lines
}

/// A part's name within a sentence.
fn named(part: Part, board: &Board) -> String {
    if let Part::Link(link) = part { with_article(&link_name(link, board)) } else { part.name(board) }
}

pub fn finding(imbalance: &Imbalance, results: &Results) -> String {
    let (board, players) = (&results.board, results.players);
    let wins_of =
        |wins| format!("{} of {players}-player games; a fair share is {:.0}%", per_cent(wins), 100.0 / players as f64);
    match *imbalance {
        Imbalance::Unfinished(Share { times, of }) => {
            format!("Nobody had won after {MOST_ROUNDS} rounds in {times} of {}.", count(of, "game"))
        }
        Imbalance::Seat { seat, wins } => format!("Seat {} wins {}.", seat + 1, wins_of(wins)),
        Imbalance::Start { city, wins } => format!("{} starts win {}.", board.cities()[city].name, wins_of(wins)),
        Imbalance::Rich { part, times_usual } => {
            let (word, name) = (if matches!(part, Part::Load(_)) { "for" } else { "at" }, part.name(board));
            format!("A demand {word} {name} earns {} times as much as the usual one.", with_margin(times_usual))
        }
        Imbalance::Cheap { link, mileposts, built } => format!(
            "{} costs {}, less than its {} of land would, and is built to in {} of games.",
            capitalized(&named(Part::Link(link), board)),
            board.prices().amount(board.prices().of_link(link)),
            count(mileposts as usize, "milepost"),
            per_cent(built)
        ),
        Imbalance::Unbuilt { part, built: Share { times: 0, of } } => {
            format!("Nobody built to {} in {}.", named(part, board), count(of, "game"))
        }
        Imbalance::Unbuilt { part, built } => {
            format!("Players built to {} in only {} of {}.", named(part, board), built.times, count(built.of, "game"))
        }
        Imbalance::Undelivered { part, met } => {
            format!("Of {} for {}, players met {}.", count(met.of, "demand"), part.name(board), met.times)
        }
    }
}

pub(super) fn figure(figure: Figure, board: &Board) -> String {
    match figure {
        Figure::Rounds => "Rounds in a game".into(),
        Figure::TrackCost => "A player's track".into(),
        Figure::Fees => "A player's fees".into(),
        Figure::Deliveries => "A player's deliveries".into(),
        Figure::Discards => "A player's discards".into(),
        Figure::SeatWins(seat) => format!("% won by seat {}", seat + 1),
        Figure::StartWins(city) => format!("% won from {}", board.cities()[city].name),
        Figure::BuiltTo(part) => format!("% built to {}", named(part, board)),
        Figure::Earned(part @ Part::Link(_)) => format!("Paid over {}", named(part, board)),
        Figure::Earned(part @ Part::Load(_)) => format!("Paid for {}", named(part, board)),
        Figure::Earned(part) => format!("Paid at {}", named(part, board)),
    }
}
