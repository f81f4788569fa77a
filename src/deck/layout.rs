//! Which columns of a sheet hold the card's number, and each demand's load, city and payoff.

use itertools::{Itertools, izip};

use super::sheet::Row;
use crate::names;

/// How many rows are looked at for the titles, and for what a column without one holds.
const SAMPLE: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Card,
    Load,
    City,
    Payoff,
}

#[derive(Clone, Copy)]
pub(super) struct DemandColumns {
    pub load: usize,
    pub city: usize,
    pub payoff: usize,
}

pub(super) struct Layout {
    /// The index of the first row of cards.
    pub first_row: usize,
    pub card: Option<usize>,
    /// One for a row for each demand, and several for a row for each card.
    pub demands: Vec<DemandColumns>,
}

/// A whole number as people write it on a card: `14`, `#14`, `$14M`, `14,00 €`.
pub(super) fn number(cell: &str) -> Option<u64> {
    let text = cell.to_lowercase();
    let is_unit = |word: &&str| ["card", "million", "mio", "m", "ecu", "eur"].contains(word);
    let parts = text.split(|letter: char| "$€£#".contains(letter) || letter.is_whitespace());
    let digits = parts.filter(|part| !part.is_empty() && !is_unit(part)).exactly_one().ok()?.trim_end_matches('m');
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    // Three noughts might as well be thousands.
    ["", "0", "00"].contains(&fraction).then(|| whole.parse().ok())?
}

fn role_of_title(title: &str) -> Option<Role> {
    let title = names::fold(title);
    let has = |wanted: &[&str]| title.split(|letter: char| !letter.is_alphabetic()).any(|word| wanted.contains(&word));
    match () {
        _ if has(&["source", "from", "origin", "supplier", "total", "sum"]) => None,
        _ if has(&["payoff", "pays", "pay", "payout", "payment", "price", "value", "amount"]) => Some(Role::Payoff),
        _ if has(&["load", "commodity", "good", "goods", "resource", "cargo"]) => Some(Role::Load),
        _ if has(&["city", "to", "destination"]) => Some(Role::City),
        _ if title == "#" || has(&["card", "number", "no", "nr", "id"]) => Some(Role::Card),
        _ => None,
    }
}

impl Layout {
    pub fn new(rows: &[Row], cities: &names::Index) -> Result<Self, String> {
        // A heading or Excel's `sep=;` may stand above the table.
        let top =
            rows.iter().position(|row| row.filled() > 1).ok_or("there are no rows with a load, a city and a payoff")?;
        let has_titles = rows[top].cells.iter().all(|cell| number(cell).is_none());
        let first_row = if has_titles { top + 1 } else { top };
        let sample = &rows[first_row..rows.len().min(first_row + SAMPLE)];
        let titled = has_titles.then(|| roles_by_titles(&rows[top], sample, cities)).transpose()?.flatten();
        let layout =
            titled.or_else(|| roles_by_contents(sample, cities)).and_then(|roles| Self::of_roles(first_row, &roles));
        let layout = layout.ok_or("the columns cannot be told apart; give each demand one Load, City and Payoff title, and the cards' numbers Card")?;
        let columns = layout.demands[0];
        // A first row that only lacks its payoff is no row of titles.
        let first_row = if cities.whole(rows[top].cell(columns.city)).is_ok() { top } else { first_row };
        if layout.card.is_none() && layout.demands.len() == 1 {
            return Err("each row has one demand, so a column must say which card it is on".into());
        }
        Ok(Self { first_row, ..layout })
    }

    fn of_roles(first_row: usize, roles: &[Option<Role>]) -> Option<Self> {
        let columns = |role| roles.iter().positions(|&other| other == Some(role)).collect_vec();
        let [loads, cities, payoffs] = [Role::Load, Role::City, Role::Payoff].map(columns);
        let is_whole = !loads.is_empty() && loads.len() == cities.len() && loads.len() == payoffs.len();
        let demands = izip!(loads, cities, payoffs).map(|(load, city, payoff)| DemandColumns { load, city, payoff });
        is_whole.then(|| Self { first_row, card: columns(Role::Card).first().copied(), demands: demands.collect() })
    }
}

/// The cells of a column that are not blank.
fn cells(rows: &[Row], column: usize) -> impl Iterator<Item = &str> {
    rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
}

/// Whether a column could be the cards' numbers, where no title says so.
fn counts_up(rows: &[Row], column: usize) -> bool {
    let numbers: Option<Vec<_>> = cells(rows, column).map(number).collect();
    numbers.is_some_and(|numbers| !numbers.is_empty() && numbers.is_sorted())
}

/// `None` for titles in words that are not known here.
fn roles_by_titles(titles: &Row, rows: &[Row], cities: &names::Index) -> Result<Option<Vec<Option<Role>>>, String> {
    let mut roles = titles.cells.iter().map(|title| role_of_title(title)).collect_vec();
    if !roles.contains(&Some(Role::Load)) && !roles.contains(&Some(Role::City)) {
        return Ok(None);
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let has_cities = |column| cells(rows, column).any(|cell| cities.whole(cell).is_ok());
    if let Some(column) = (0..width).find(|&column| titles.cell(column).is_empty() && has_cities(column)) {
        return Err(format!(
            "column {} has cities but no title; title every demand's Load, City and Payoff",
            column + 1
        ));
    }
    // A column that only counts the rows may stand beside the one called Card.
    let numbered = roles.iter().positions(|&role| role == Some(Role::Card)).collect_vec();
    let called_card = numbered.iter().copied().find(|&column| names::fold(titles.cell(column)).contains("card"));
    let untitled = (roles[0].is_none() && counts_up(rows, 0)).then_some(0);
    numbered.iter().for_each(|&column| roles[column] = None);
    if let Some(column) = called_card.or(numbered.first().copied()).or(untitled) {
        roles[column] = Some(Role::Card);
    }
    Ok(Some(roles))
}

/// Of two columns of names, that with more of the board's cities is the city. One number more than cities is the card's.
fn roles_by_contents(rows: &[Row], cities: &names::Index) -> Option<Vec<Option<Role>>> {
    let cells = |column| cells(rows, column);
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let is_numeric = |&column: &usize| 2 * cells(column).filter_map(number).count() > cells(column).count();
    let (numbers, names): (Vec<_>, Vec<_>) =
        (0..width).filter(|&column| cells(column).next().is_some()).partition(is_numeric);
    let mut roles = vec![None; width];
    let city_count = |column| cells(column).filter(|cell| cities.whole(cell).is_ok()).count();
    for (&first, &second) in names.iter().tuples() {
        let (load, city) = if city_count(first) > city_count(second) { (second, first) } else { (first, second) };
        (roles[load], roles[city]) = (Some(Role::Load), Some(Role::City));
    }
    for (index, &column) in numbers.iter().enumerate() {
        let is_card = index == 0 && numbers.len() > names.len() / 2 && names.first().is_some_and(|&name| column < name);
        if is_card && !counts_up(rows, column) {
            return None;
        }
        roles[column] = Some(if is_card { Role::Card } else { Role::Payoff });
    }
    Some(roles)
}
