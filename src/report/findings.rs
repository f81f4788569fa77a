//! What `check` found, in words.

use std::fmt::{self, Display, Formatter};

use super::cell::{Cell, row};
use super::table::{Highlight, Table, Topic};
use crate::audit::{self, Finding, Problem, Severity, Stray};
use crate::board::Draft;
use crate::names;
use crate::words::{self, count, list};

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Invalid(fault) => write!(f, "{fault}."),
            Self::Unreachable { city, turn_budget: None } => {
                write!(f, "{city} cannot be reached from the rest of the board.")
            }
            Self::Unreachable { city, turn_budget: Some(budget) } => {
                write!(
                    f,
                    "{city} cannot be reached: the sections round it are dearer than the turn_budget of {budget}."
                )
            }
            Self::Gap { water, edge } => write!(f, "{water} has a gap: {edge} crosses it dry."),
            Self::Unsupplied { load } => write!(f, "Cards demand {load}, but no city supplies it."),
            Self::Unwinnable { wanted, majors } => {
                write!(
                    f,
                    "Nobody can win: majors_to_win is {wanted}, and the board has {}.",
                    count(*majors, "major city")
                )
            }
            Self::Island { at, posts } => {
                write!(f, "An island of {} at {at} has no city and no way to it.", count(*posts, "milepost"))
            }
            Self::StrayWater { waters, edge, cause } => {
                f.write_str(&words::sentence(format!("{} {}: {edge}", list(waters, "and"), stray(*cause))))
            }
            Self::ShortMajor { city, posts, whole } => {
                write!(f, "{city} is cut short by the coast: it has {posts} of {whole} mileposts.")
            }
            Self::FewWays { city, allowed, ways } => {
                write!(
                    f,
                    "{city} allows {allowed} players but has {ways} {} in.",
                    if *ways == 1 { "way" } else { "ways" }
                )
            }
            Self::Undemanded { load } => write!(f, "No card demands {load}."),
            Self::TooDear { price, cost, sections } => {
                write!(f, "{} to {price} would cost {cost}, more than a turn may spend.", count(*sections, "section"))
            }
            Self::UnusedPrice { price } => write!(f, "The price of {price} is never used."),
        }
    }
}

fn stray(cause: Stray) -> &'static str {
    match cause {
        Stray::OnNoStep => "lies on no step",
        Stray::UnderLink => "lies under a link, where it is never paid",
        Stray::OnBarrier => "lies on a barrier, where it is never paid",
        Stray::Shared => "share an edge, where only the dearest is paid",
        Stray::Alone => "has an edge that touches no other water",
    }
}

/// "2 errors and 1 note", or "clean".
pub fn verdict<'a>(findings: impl IntoIterator<Item = &'a Finding> + Clone) -> String {
    let mut counts = Vec::new();
    for severity in [Severity::Error, Severity::Note] {
        let number = findings.clone().into_iter().filter(|finding| finding.severity == severity).count();
        counts.extend((number > 0).then(|| count(number, severity.word())));
    }
    if counts.is_empty() { "clean".into() } else { list(counts, "and") }
}

/// Each finding comes with what to say before it, such as the name of its board.
pub(super) fn table<'a>(findings: impl IntoIterator<Item = (String, &'a Finding)>) -> Table {
    let rows = findings.into_iter().map(|(prefix, Finding { problem, severity, at })| {
        let first = at.first().map(|&at| Cell::Place(at, None));
        (row![severity.word(), first, format!("{prefix}{problem}"), problem.key()], Highlight::Posts(at.clone()))
    });
    Table::of_highlighted_rows(Topic::Findings, &["Level", "At", "Finding", "Key"], rows)
}

/// For what is made of a board in spite of its errors.
pub fn errors(draft: &Draft) -> Option<String> {
    let errors: Vec<_> = audit::check(draft).into_iter().filter(|found| found.severity == Severity::Error).collect();
    let first = &errors.first()?.problem;
    Some(names::printable(format!("Check finds {} in this board. {first}", count(errors.len(), "error"))))
}
