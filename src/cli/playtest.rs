//! The `playtest` command.

use std::sync::Arc;

use super::args;
use super::inputs::{self, Inputs};
use super::outcome::{Failure, Outcome};
use super::output::ReportSink;
use crate::board::{Board, Source};
use crate::control::{Control, Stopped};
use crate::playtest::{self, Trial};
use crate::report::Report;

pub(super) fn run(arguments: &args::Playtest, control: &Control) -> Result<Outcome, Failure> {
    let mut sources: Vec<_> =
        arguments.board.iter().chain(&arguments.versions).map(|name| inputs::source(name)).collect();
    if sources.len() > 2 {
        return Err("playtest takes two boards, not three".into());
    }
    sources.extend(sources.is_empty().then(Source::default));
    let (mut boards, mut files) = (Vec::new(), Vec::new());
    for source in &sources {
        let inputs = Inputs::of_board(source)?;
        boards.push(inputs.board);
        files.extend(inputs.files);
    }
    let sink = ReportSink::new(&arguments.output, &files)?;
    let (prices, mut board) = (arguments.prices.changes(), boards[boards.len() - 1].clone());
    if !prices.is_empty() {
        board = Arc::new(Board::new(board.draft_with(&prices)?)?);
    }
    let before = Some(&boards[0]).filter(|first| !Arc::ptr_eq(first, &board));
    let trial = Trial { players: arguments.players, games: arguments.games, seed: arguments.seed };
    let played = playtest::playtest(&board, before, trial, control, |_| {})?;
    if played.results.games.is_empty() {
        return Err(Stopped.into());
    }
    // Ctrl-C ends the games, and those that were finished are still wanted.
    sink.deliver(Report::of_playtest(&played), board.draft(), &Control::default())
}
