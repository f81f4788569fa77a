//! The `deck` command.

use std::path::PathBuf;
use std::sync::Arc;

use super::outcome::{Failure, Outcome};
use super::output::{ReportSink, Sink};
use super::{args, inputs, terminal};
use crate::balance::{self, NewDeck, Recipe};
use crate::board::{Board, Draft, Source};
use crate::control::Control;
use crate::deck;
use crate::export::Format;
use crate::report::{self, Report};

pub(super) fn run(arguments: &args::Deck, control: &Control) -> Result<Outcome, Failure> {
    let source = arguments.board.as_deref().map(inputs::source).unwrap_or_default();
    let mut draft = source.draft()?;
    let is_changed = arguments.from.is_some() || arguments.generate.is_some() || arguments.fair.is_some();
    let read_from = arguments.from.iter().cloned();
    if is_changed && !asks_for_table(&arguments.output) {
        // With --force, the board's own file may take the new deck.
        let sources: Vec<_> = draft.photo_path().map(PathBuf::from).into_iter().chain(read_from).collect();
        let sink = Sink::new(&arguments.output.destination, &sources)?;
        let said = change(&mut draft, &source, arguments, control)?;
        sink.write_text(draft.to_text(sink.file()))?;
        said.into_iter().for_each(terminal::say);
        return Ok(Outcome::Done);
    }
    let sources: Vec<_> = inputs::files_of(&source, &draft).into_iter().chain(read_from).collect();
    let sink = ReportSink::new(&arguments.output, &sources)?;
    change(&mut draft, &source, arguments, control)?.into_iter().for_each(terminal::say);
    sink.deliver(Report::of_deck(&draft), &draft, control)
}

/// A changed deck comes inside its board, unless a format or a name such as `deck.csv` says otherwise.
fn asks_for_table(output: &args::Output) -> bool {
    let by_name = output.destination.output.as_deref().and_then(|path| Format::of_path(path).ok());
    output.format.is_some() || output.table.is_some() || by_name.is_some_and(|format| format != Format::Json)
}

/// Returns what to say of each change.
fn change(
    draft: &mut Draft,
    source: &Source,
    arguments: &args::Deck,
    control: &Control,
) -> Result<Vec<String>, Failure> {
    let board_of = |draft: &Draft| Board::new(draft.clone()).map(Arc::new).map_err(|cause| source.blame(cause));
    let (rate, mut said) = (arguments.rate, Vec::new());
    if let Some(from) = &arguments.from {
        draft.cards = deck::read_file(from, draft)?;
        said.push(format!("read {}", report::deck_extent(&draft.cards)));
    }
    if let Some(cards) = arguments.generate {
        let usual = Recipe::default();
        let recipe = Recipe { cards, rate: rate.unwrap_or(usual.rate), seed: arguments.seed.unwrap_or(usual.seed) };
        NewDeck { cards: draft.cards, chips: draft.chips } = balance::generate(&board_of(draft)?, recipe, control)?;
        said.push(format!("made {}", report::deck_extent(&draft.cards)));
    }
    if let Some(chosen) = &arguments.fair {
        let cards = balance::make_fair(&board_of(draft)?, chosen, rate, control)?;
        said.push(report::payoffs_changed(&draft.cards, &cards));
        draft.cards = cards;
    }
    Ok(said)
}
