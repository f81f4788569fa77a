//! A playtest's tables.

use itertools::Itertools;

use super::sentences;
use crate::board::Board;
use crate::playtest::{Estimate, Imbalance, Part, PlayerRecord, Results, Shift};
use crate::report::cell::{Cell, row};
use crate::report::places::link_name;
use crate::report::table::{Highlight, Table, Topic};

const LONGEST_BAR: usize = 40;

/// Where a part is on the map. A load is at its suppliers.
pub fn highlight(part: Option<Part>, board: &Board) -> Highlight {
    let at = |city: usize| board.cities()[city].at;
    Highlight::Posts(match part {
        Some(Part::City(city) | Part::Supplier(city)) => vec![at(city)],
        Some(Part::Load(load)) => board.suppliers(board.loads()[load]).map(at).collect(),
        Some(Part::Link(link)) => board.links()[link].ends.ends().into(),
        None => Vec::new(),
    })
}

pub(super) fn findings(imbalances: &[Imbalance], results: &Results) -> Table {
    let board = &results.board;
    let rows = imbalances.iter().sorted_by_key(|imbalance| imbalance.is_accepted(board)).map(|imbalance| {
        let accepted = imbalance.is_accepted(board).then_some("yes");
        (
            row![sentences::finding(imbalance, results), imbalance.key(board), accepted],
            highlight(imbalance.part(), board),
        )
    });
    Table::of_highlighted_rows(Topic::Findings, &["Finding", "Key", "Accepted"], rows)
        .noted("Only what chance does not explain. A margin, after ±, covers the true figure 19 times in 20.")
}

pub(super) fn shifts(shifts: &[Shift], board: &Board) -> Table {
    let rows = shifts.iter().map(|&Shift { figure, before, after, change, is_sure }| {
        let is_likely = change.margin.is_some_and(|margin| change.value.abs() > margin);
        let moved = if is_sure {
            "yes"
        } else if is_likely {
            "likely"
        } else {
            "no sign"
        };
        (
            row![sentences::figure(figure, board), before, after, change.value, change.margin, moved],
            highlight(figure.part(), board),
        )
    });
    Table::of_highlighted_rows(Topic::Changes, &["Figure", "Before", "After", "Change", "±", "Moved"], rows)
        .noted("Means for a game. More games would settle what is only likely. A city, load or ferry is listed only if it moved by more than chance explains.")
}

pub(super) fn figures(results: &Results) -> Vec<Table> {
    let tables = [lengths, seats, starts, upgrades, spending, cities, loads, links, demands, games];
    tables.iter().map(|table| table(results)).collect()
}

fn lengths(results: &Results) -> Table {
    let (lengths, note) = (results.lengths(), "How many games were won in each round.");
    let most = lengths.iter().map(|&(_, games)| games).fold(LONGEST_BAR, usize::max);
    let with_bar =
        |&(rounds, games): &(u32, usize)| row![rounds, games, "•".repeat((games * LONGEST_BAR).div_ceil(most))];
    let histogram = Table::of_rows(Topic::GameLength, &["Rounds", "Games", "Histogram"], lengths.iter().map(with_bar));
    Table::of_rows(Topic::GameLength, &["Rounds", "Games"], lengths.iter().map(|&(rounds, games)| row![rounds, games]))
        .noted(note)
        .with_digest(histogram.noted(note))
}

fn seats(results: &Results) -> Table {
    let rows = (0..results.players).map(|seat| {
        let wins = results.wins_from_seat(seat);
        row![seat + 1, wins.times, wins.per_cent().value, wins.per_cent().margin]
    });
    Table::of_rows(Topic::Seats, &["Seat", "Wins", "Won %", "±"], rows).noted("Seat 1 plays first.")
}

fn starts(results: &Results) -> Table {
    let rows = results.board.majors().map(|city| {
        let (part, wins) = (Part::City(city), results.wins_from_start(city));
        let won =
            results.finished().filter(|game| game.winner.is_some_and(|seat| game.players[seat].start == Some(city)));
        let rounds = mean(won.map(|game| game.rounds.into())).map(|rounds| rounds.value);
        let share = (wins.of > 0).then(|| wins.per_cent());
        let cells = row![
            part.name(&results.board),
            wins.of,
            wins.times,
            share.map(|share| share.value),
            wins.per_cent().margin,
            rounds
        ];
        (cells, highlight(Some(part), &results.board))
    });
    Table::of_highlighted_rows(Topic::Starts, &["Start", "Players", "Wins", "Won %", "±", "Won in round"], rows)
        .noted("A player's start is the first major city that their track touches.")
}

/// `None` with no values.
fn mean(values: impl Iterator<Item = f64>) -> Option<Estimate> {
    let values = values.collect_vec();
    (!values.is_empty()).then(|| Estimate::mean(&values))
}

fn upgrades(results: &Results) -> Table {
    let bought = results.games.iter().flat_map(|game| &game.players).flat_map(|player| &player.upgrades).collect_vec();
    let rows = results.board.rules().trains()[1..].iter().map(|train| {
        let rounds =
            bought.iter().filter(|upgrade| upgrade.train == train.name).map(|upgrade| upgrade.round).collect_vec();
        let share = 100.0 * rounds.len() as f64 / (results.games.len() * results.players).max(1) as f64;
        let round = mean(rounds.iter().map(|&round| round.into()));
        let (earliest, latest) = (rounds.iter().copied().min(), rounds.iter().copied().max());
        row![&train.name, share, round.map(|round| round.value), round.and_then(|round| round.margin), earliest, latest]
    });
    Table::of_rows(Topic::Upgrades, &["Train", "Players %", "Round", "±", "Earliest", "Latest"], rows)
        .noted("The share of players who buy each train, and when. The programs put little value on a third load.")
}

fn spending(results: &Results) -> Table {
    let upgrade_price = results.board.rules().upgrade_price().0;
    let line = |name: &str, value: &dyn Fn(&PlayerRecord) -> u64| {
        let of_all =
            results.mean(|game| game.players.iter().map(value).sum::<u64>() as f64 / game.players.len() as f64);
        let of_winners = mean(results.games.iter().filter_map(|game| Some(value(&game.players[game.winner?]) as f64)));
        row![name, of_all.value, of_all.margin, of_winners.map(|mean| mean.value)]
    };
    let rows = [
        line("Paid for track", &|player| player.track_cost.0),
        line("Paid in fees", &|player| player.fees.0),
        line("Paid for trains", &|player| player.upgrades.len() as u64 * upgrade_price),
        line("Earned by deliveries", &|player| player.earned.0),
        line("Deliveries", &|player| player.deliveries.into()),
        line("Discards", &|player| player.discards.into()),
    ];
    Table::of_rows(Topic::Spending, &["Figure", "A player", "±", "A winner"], rows).noted("Means for a whole game.")
}

/// How often a part is used in a game, and what it earns.
fn use_in_a_game(part: Part, results: &Results) -> Vec<Cell> {
    let times = results.mean(|game| part.use_in(game).times.into());
    row![times.value, results.mean(|game| part.use_in(game).earned.0 as f64).value]
}

fn table_of_parts(
    topic: Topic,
    columns: &[&str],
    parts: Vec<Part>,
    board: &Board,
    cells: impl Fn(Part) -> Vec<Cell>,
) -> Table {
    Table::of_highlighted_rows(
        topic,
        columns,
        parts.into_iter().map(|part| (cells(part), highlight(Some(part), board))),
    )
}

fn cities(results: &Results) -> Table {
    let cells = |part: Part| {
        let Part::City(city) = part else { return Vec::new() };
        let head = row![part.name(&results.board), results.built_to(part).per_cent().value];
        [head, use_in_a_game(part, results), use_in_a_game(Part::Supplier(city), results)].concat()
    };
    let columns = ["City", "Built to %", "Loads in", "Paid there", "Loads out", "They earn"];
    table_of_parts(Topic::Cities, &columns, results.cities(), &results.board, cells)
        .noted("The share of games in which somebody builds there, and its loads and their payoffs in a game.")
}

fn loads(results: &Results) -> Table {
    let cells = |part: Part| {
        [row![part.name(&results.board), results.demands_met(part).per_cent().value], use_in_a_game(part, results)]
            .concat()
    };
    table_of_parts(Topic::Loads, &["Load", "Met %", "Deliveries", "Earns"], results.loads(), &results.board, cells)
        .noted("The share of its demands that are met once dealt, and its deliveries and their payoffs in a game.")
}

fn links(results: &Results) -> Table {
    let board = &results.board;
    let cells = |part: Part| {
        let Part::Link(link) = part else { return Vec::new() };
        let head = row![link_name(link, board), board.links()[link].price, results.built_to(part).per_cent().value];
        [head, use_in_a_game(part, results)].concat()
    };
    table_of_parts(Topic::Links, &["Link", "Price", "Built to %", "Crossings", "Earns"], results.links(), board, cells)
        .noted("Ferries and tunnels. One earns the payoffs of the loads that cross it in a game.")
}

fn demands(results: &Results) -> Table {
    let board = &results.board;
    let rows = results.demands().into_iter().filter_map(|(id, met)| {
        let demand = Some(&board.draft().cards[id.card][id.demand]).filter(|demand| !demand.is_blank())?;
        let earns = (met.times as u64 * demand.pays.0) as f64 / results.games.len().max(1) as f64;
        let share = (met.of > 0).then(|| met.per_cent().value);
        let cells = row![id.card + 1, demand.to_string(), demand.pays, met.of, share, earns];
        Some((cells, highlight(board.city_names().whole(&demand.to).ok().map(Part::City), board)))
    });
    Table::of_highlighted_rows(Topic::Demands, &["Card", "Demand", "Pays", "Dealt", "Met %", "Earns"], rows).noted(
        "How often each was dealt in all, the share of those times that it was met, and what it earns in a game.",
    )
}

fn games(results: &Results) -> Table {
    let rows = results.games.iter().map(|game| {
        let winner = game.winner.map(|seat| &game.players[seat]);
        let start = winner.and_then(|winner| winner.start).map(|city| &results.board.cities()[city].name);
        let (track, deliveries) = winner.map(|winner| (winner.track_cost, winner.deliveries)).unzip();
        (
            row![game.number, game.rounds, game.winner.map(|seat| seat + 1), start, track, deliveries],
            Highlight::Game(game.number),
        )
    });
    Table::of_highlighted_rows(Topic::Games, &["Game", "Rounds", "Won by seat", "Start", "Track", "Deliveries"], rows)
        .noted("Each game, and how its winner played.")
}
