//! The whole report on a playtest.

use super::{sentences, tables};
use crate::drawing::{Ink, Line};
use crate::playtest::Playtest;
use crate::report::contents::Report;
use crate::words::count;

impl Report {
    pub fn of_playtest(playtest: &Playtest) -> Self {
        let Playtest { trial, results, before } = playtest;
        let (board, imbalances) = (&results.board, results.imbalances());
        let shifts = before.as_ref().map(|before| results.shifts_since(before));
        let title =
            format!("{}: {} of {}", board.name(), count(results.games.len(), "game"), count(trial.players, "player"));
        let mut all_tables = Vec::from_iter(shifts.as_ref().map(|shifts| tables::shifts(shifts, board)));
        all_tables.push(tables::findings(&imbalances, results));
        all_tables.extend(tables::figures(results));
        let mut report = Self::titled(title, all_tables);
        if results.games.len() < trial.games {
            report.summary.push(format!("It was stopped short of {}.", count(trial.games, "game")));
        }
        report.summary.extend(sentences::headline(results, shifts.as_deref()));
        report.summary.push(format!("{} The seed is {}.", sentences::CAVEAT, trial.seed));
        report.overlay.lines = Line::flows(&results.track(), Ink::Other);
        report
    }
}
