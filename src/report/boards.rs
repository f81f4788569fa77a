//! Reports on whole boards: the bundled ones, a deck, an import and a tracing.

use super::cell::{Cell, row};
use super::contents::Report;
use super::table::{Table, Topic};
use crate::board::{Board, Draft};
use crate::import::Imported;
use crate::names;
use crate::trace::Traced;
use crate::words::{count, list};

/// "2094 mileposts, 60 cities, …".
pub fn board_extent(draft: &Draft) -> String {
    let parts = [
        count(draft.symbols().filter(|&(_, symbol)| draft.is_post(symbol)).count(), "milepost"),
        count(draft.cities.len(), "city"),
        count(draft.waters.len(), "water"),
        count(draft.links.len(), "link"),
        count(draft.cards.len(), "card"),
    ];
    list(parts, "and")
}

impl Report {
    /// Each board comes with the name that it is asked for by.
    pub fn of_bundled(boards: &[(&str, Board)]) -> Self {
        let rows = boards.iter().map(|(name, board)| {
            let (cities, majors, cards) = (board.cities().len(), board.majors().count(), board.draft().cards.len());
            row![
                *name,
                board.name(),
                board.grid().word(),
                board.post_count(),
                cities,
                majors,
                board.links().len(),
                cards
            ]
        });
        let columns = ["Name", "Title", "Grid", "Mileposts", "Cities", "Major", "Links", "Cards"];
        Self::titled(
            "Choose one with --board NAME. The first is the default.".into(),
            vec![Table::of_rows(Topic::Boards, &columns, rows)],
        )
    }

    /// A row for each demand. A card without any has a row too, so that it comes back.
    pub fn of_deck(draft: &Draft) -> Self {
        let mut rows = Vec::new();
        for (number, card) in (1_usize..).zip(&draft.cards) {
            let demands = card.iter().filter(|demand| !demand.is_blank());
            rows.extend(demands.map(|demand| row![number, &demand.load, &demand.to, demand.pays]));
            if card.iter().all(|demand| demand.is_blank()) {
                rows.push(row![number, Cell::Empty, Cell::Empty, Cell::Empty]);
            }
        }
        let title = format!("{}: {}", names::tidy(&draft.name), count(draft.cards.len(), "card"));
        Self::titled(title, vec![Table::of_rows(Topic::Deck, &["Card", "Load", "City", "Payoff"], rows)])
    }

    /// The links to confirm, and the notes.
    pub fn of_import(imported: &Imported) -> Self {
        let links = imported.draft.links.iter().map(|link| {
            let [from, to] = link.ends.ends().map(|at| Cell::Place(at, None));
            row![link.label(), link.kind.word(), from, to, link.price]
        });
        let tables = vec![
            Table::of_rows(Topic::Links, &["Link", "Kind", "From", "To", "Price"], links)
                .noted("Hold these against your board."),
            Table::of_rows(Topic::Notes, &["Note"], imported.notes.iter().map(|note| row![note])),
        ];
        Self::titled(format!("Imported {}.", board_extent(&imported.draft)), tables)
    }

    pub fn of_tracing(Traced { draft, doubts, unpriced, .. }: &Traced) -> Self {
        let rows = doubts.iter().map(|&at| {
            let terrain = draft.legend.get(&draft.symbol(at)).and_then(Option::as_deref);
            row![Cell::Place(at, None), terrain.unwrap_or("no milepost")]
        });
        let title = format!("Read {}.", board_extent(draft));
        let price = |terrain| {
            names::printable(format!(
                "The series has no {terrain}, so it costs 1. Give its price under \"prices\" in the clicks."
            ))
        };
        let straits = draft.waters.iter().filter(|water| !water.is_river()).count();
        let straits = (straits > 0).then(|| {
            format!(
                "Sea between two mileposts is priced as a lake, in {}. Design mode can make each a barrier.",
                count(straits, "place")
            )
        });
        let summary = unpriced.iter().map(price).chain(straits).collect();
        Self { summary, ..Self::titled(title, vec![Table::of_rows(Topic::LeastSure, &["At", "Read as"], rows)]) }
    }
}
