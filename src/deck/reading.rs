//! From rows to cards. Either every row is right, or nothing is taken.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;

use super::layout::{DemandColumns, Layout, number};
use super::sheet::{self, Row};
use crate::board::{Card, Demand, Draft};
use crate::files::FileError;
use crate::game::MAX_DEMANDS;
use crate::money::Money;
use crate::names;

pub const MAX_CARD_NUMBER: usize = 2000;
const MAX_MISTAKES: usize = 10;

/// The first few mistakes, each with its row.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", .0.join("\n  "))]
pub struct DeckError(Vec<String>);

impl From<String> for DeckError {
    fn from(cause: String) -> Self {
        Self(vec![cause])
    }
}

/// The whole deck of a file. Of a workbook, the one sheet that looks like a deck is read.
pub fn read_file(path: &Path, draft: &Draft) -> Result<Vec<Card>, FileError> {
    let (sheets, reader) = (sheet::read(path)?, Reader::new(draft));
    let decks = sheets.iter().filter(|rows| Layout::new(rows, &reader.cities).is_ok()).at_most_one();
    let rows = decks
        .map_err(|_| FileError::content(path, "several sheets hold cards; put the deck on one, in a file of its own"))?
        .or(sheets.first());
    reader.lay(rows.map_or(&[], Vec::as_slice), 1, Vec::new()).map_err(|cause| FileError::content(path, cause))
}

/// The draft's deck, with copied rows in place of the cards of their numbers. Rows without one count from `first_number`.
pub fn lay_over(text: &str, first_number: usize, draft: &Draft) -> Result<Vec<Card>, DeckError> {
    Reader::new(draft).lay(&sheet::of_text(text)?, first_number, draft.cards.clone())
}

struct Reader<'a> {
    draft: &'a Draft,
    cities: names::Index,
    loads: Vec<&'a str>,
    load_names: names::Index,
}

impl<'a> Reader<'a> {
    fn new(draft: &'a Draft) -> Self {
        let supplied = draft.cities.iter().flat_map(|city| &city.loads);
        let loads = supplied.chain(draft.cards.iter().flatten().map(|demand| &demand.load)).map(String::as_str);
        let loads = loads.filter(|load| !load.trim().is_empty()).unique_by(|load| names::key(load)).collect_vec();
        let cities = names::Index::new("city", draft.cities.iter().map(|city| &city.name));
        Self { draft, cities, load_names: names::Index::new("load", &loads), loads }
    }

    fn lay(&self, rows: &[Row], first_number: usize, mut deck: Vec<Card>) -> Result<Vec<Card>, DeckError> {
        let layout = Layout::new(rows, &self.cities)?;
        if rows.len() == layout.first_row {
            return Err(DeckError::from("there are no cards under the titles".to_owned()));
        }
        let (mut cards, mut mistakes, mut last) = (BTreeMap::new(), Vec::new(), None);
        for row in &rows[layout.first_row..] {
            let added = card_number(row, &layout, last, first_number).and_then(|number| {
                last = Some(number);
                self.add(row, &layout, number, &mut cards)
            });
            mistakes.extend(added.err().map(|cause| format!("row {}: {cause}", row.number)));
            if mistakes.len() == MAX_MISTAKES {
                break;
            }
        }
        if !mistakes.is_empty() {
            return Err(DeckError(mistakes));
        }
        for (number, card) in cards {
            deck.resize(deck.len().max(number), Card::new());
            deck[number - 1] = card;
        }
        Ok(deck)
    }

    fn add(&self, row: &Row, layout: &Layout, number: usize, cards: &mut BTreeMap<usize, Card>) -> Result<(), String> {
        if layout.demands.len() > 1 && cards.contains_key(&number) {
            return Err(format!("card {number} has a row already"));
        }
        let card = cards.entry(number).or_default();
        for &columns in &layout.demands {
            card.extend(self.demand(row, columns)?);
        }
        if !card.iter().map(|demand| (&demand.load, &demand.to)).all_unique() {
            return Err(format!("card {number} has this demand already"));
        }
        let room = self.draft.cards.get(number - 1).map_or(0, Vec::len).max(MAX_DEMANDS);
        if card.len() > room { Err(format!("card {number} has more than {room} demands")) } else { Ok(()) }
    }

    fn demand(&self, row: &Row, columns: DemandColumns) -> Result<Option<Demand>, String> {
        let [load, city, payoff] = match [columns.load, columns.city, columns.payoff].map(|column| row.cell(column)) {
            ["", "", ""] => return Ok(None),
            ["", _, _] => return Err("the load is missing".into()),
            [_, "", _] => return Err("the city is missing".into()),
            [_, _, ""] => return Err("the payoff is missing".into()),
            cells => cells,
        };
        for cell in [load, city, payoff] {
            names::check_length(cell).map_err(|cause| cause.to_string())?;
        }
        let load = self.loads[self.load_names.whole(load).map_err(|cause| cause.to_string())?];
        let city = &self.draft.cities[self.cities.whole(city).map_err(|cause| cause.to_string())?];
        let pays = Money(number(payoff).ok_or(format!("the payoff \"{payoff}\" is not a whole number of millions"))?);
        pays.over_limit()
            .map_or(Ok(Some(Demand { load: load.into(), to: city.name.clone(), pays })), |cause| Err(cause.to_string()))
    }
}

/// A row without a number is the next card, or with a row for each demand the same card, as under merged cells.
fn card_number(row: &Row, layout: &Layout, last: Option<usize>, first_number: usize) -> Result<usize, String> {
    let cell = layout.card.map_or("", |column| row.cell(column));
    let number = match (cell, last) {
        ("", None) => Some(first_number),
        ("", Some(last)) => Some(last + usize::from(layout.demands.len() > 1)),
        _ => number(cell).map(|number| number as usize),
    };
    let number = number.filter(|number| (1..=MAX_CARD_NUMBER).contains(number));
    number.ok_or(format!(
        "a card's number is from 1 to {MAX_CARD_NUMBER}, not \"{cell}\"; delete the row if it is no card"
    ))
}
