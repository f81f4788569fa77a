//! Events, as the rules, the rounds and the advice meet them.

use std::sync::Arc;

use fastrand::Rng;
use milepost::advice::Effort;
use milepost::board::Board;
use milepost::game::{Area, AreaOrigin, Event, EventKind, Game};
use milepost::money::Money;
use milepost::play::{self, Action, Turn};
use serde_json::{Value, json};

use crate::runs::{advice_in, board_to_play_on, follow_advice};
use crate::support::{self, Folder, edge, point};
use crate::turns::run;

/// Ash with Wool at 0,0, the Ouse between 3,0 and 4,0 and all across the map, Birch at 8,0, and Blue's track between.
pub fn river_valley() -> (Arc<Board>, Game) {
    let draft = support::draft(json!({
        "grid": "square", "map": [".........", "........."], "rules": { "turn_budget": 20 },
        "cities": [
            { "name": "Ash", "size": "small", "at": "0,0", "loads": ["Wool"] },
            { "name": "Birch", "size": "small", "at": "8,0" },
        ],
        "waters": [{ "name": "Ouse", "kind": "river", "edges": ["3,0 4,0", "3,1 4,1"] }],
    }));
    let track = Vec::from_iter((0..8).map(|x| format!("{x},0 {},0", x + 1)));
    let hand = json!([[{ "load": "Wool", "to": "Birch", "pays": 10 }]]);
    let game = json!({ "format": 1, "board": "valley.json", "round": 5, "players": [
        { "name": "Blue", "cash": 21, "train": { "at": "0,0" }, "hand": hand, "track": track },
        { "name": "Red", "track": ["3,1 4,1", "4,1 5,1"] },
    ]});
    (Board::new(draft).unwrap().into(), Game::parse(&game.to_string()).unwrap())
}

fn near(city: &str, within: u32, kind: EventKind) -> Event {
    Event::in_area(kind, Area { within, of: AreaOrigin::City(city.into()) })
}

/// Blue's actions for each turn of following the advice, up to the first delivery.
fn turns_to_deliver(board: &Arc<Board>, game: &mut Game) -> Vec<Value> {
    let mut turns = Vec::new();
    while !game.players[0].hand.is_empty() && turns.len() < 9 {
        let (actions, mut turn) = (advice_in(board, game).actions, Turn::new(board.clone(), 0));
        actions.iter().for_each(|action| _ = turn.apply(game, action).unwrap());
        turn.end(game);
        play::pass_turn(game, 0);
        turns.push(json!(actions));
    }
    turns
}

fn pick_up() -> Value {
    json!({ "do": "pick-up", "load": "Wool" })
}

fn deliver() -> Value {
    json!({ "do": "deliver", "load": "Wool", "card": 1 })
}

#[test]
fn a_flood_erases_every_bridge_and_the_advice_rebuilds_once_it_is_over() {
    let (board, mut game) = river_valley();
    let flood = play::begin_event(&board, &mut game, 0, Event::flood("ouse")).unwrap();
    let lost = Vec::from_iter(flood.washed_out.iter().map(|bridge| (bridge.owner.as_str(), bridge.section)));
    assert_eq!(lost, [("Blue", edge("3,0 4,0")), ("Red", edge("3,1 4,1"))]);
    let bridge = json!({ "do": "build", "sections": ["3,0 4,0"] });
    let too_soon = Turn::new(board.clone(), 0).apply(&mut game, &serde_json::from_value(bridge.clone()).unwrap());
    assert!(too_soon.unwrap_err().to_string().contains("not open"));
    let expected = [json!([pick_up(), run(1..=3)]), json!([bridge]), json!([run(4..=8), deliver()])];
    assert_eq!(turns_to_deliver(&board, &mut game), expected);
    assert_eq!((game.round, game.events.len()), (Some(8), 0));
}

#[test]
fn an_event_drawn_in_the_middle_of_a_turn_lasts_through_the_next() {
    let (board, mut game) = river_valley();
    game.players[0].begin_turn();
    play::begin_event(&board, &mut game, 0, near("Ash", 0, EventKind::Strike)).unwrap();
    let expected = [json!([]), json!([]), json!([pick_up(), run(1..=8), deliver()])];
    assert_eq!(turns_to_deliver(&board, &mut game), expected);
}

#[test]
fn snow_halves_what_is_left_of_the_turn_rounding_up() {
    let (board, mut game) = river_valley();
    // Four mileposts are clear of it, and the other five of the Freight's nine become three.
    play::begin_event(&board, &mut game, 0, near("Birch", 3, EventKind::Snow)).unwrap();
    assert_eq!(Turn::new(board.clone(), 0).ways(&game).unwrap().keys().max(), Some(&point("7,0")));
    assert_eq!(turns_to_deliver(&board, &mut game), [json!([pick_up(), run(1..=7)]), json!([run([8]), deliver()])]);
}

#[test]
fn a_derailment_costs_a_whole_turn_and_a_load() {
    let (board, mut game) = river_valley();
    game.players[0].aboard = vec!["Wool".into()];
    play::derail(&mut game, 0, Some("wool"));
    assert!(Turn::new(board.clone(), 0).apply(&mut game, &Action::Discard).is_err());
    assert_eq!(turns_to_deliver(&board, &mut game), [json!([]), json!([pick_up(), run(1..=8), deliver()])]);
}

#[test]
fn a_round_waits_for_each_player_who_holds_cards() {
    let (board, mut game) = river_valley();
    game.players[1].hand = game.players[0].hand.clone();
    play::pass_turn(&mut game, 0);
    assert_eq!([0, 1].map(|seat| play::round(&board, &game, seat)), [6, 5]);
    play::pass_turn(&mut game, 1);
    assert_eq!((game.round, game.players[0].has_played), (Some(6), false));
}

#[test]
fn the_commands_obey_a_saved_flood() {
    let (folder, (board, mut game)) = (Folder::new(), river_valley());
    play::begin_event(&board, &mut game, 0, Event::flood("Ouse")).unwrap();
    folder.write("valley.json", board.draft().to_text(None));
    folder.write("game.json", milepost::json::to_text(&game));
    let advice = folder.run("advise --game game.json").out;
    assert!(advice.contains("Flood of the Ouse, for 1 turn") && advice.contains("in 2 pieces"), "{advice}");
    assert_eq!(folder.run("plan Ash Birch --game game.json").status, 1);
    folder.write("game.json", folder.read("game.json").replace("Ouse", "Nile"));
    folder.run("advise --game game.json").refuses("Nile");
}

fn random_event(rng: &mut Rng, board: &Board) -> Event {
    let river = rng.choice(board.water_names()).filter(|_| rng.u8(..3) == 0);
    let city = &rng.choice(board.cities()).unwrap().name;
    let weather = near(city, rng.u32(0..4), *rng.choice(&EventKind::ALL[1..]).unwrap());
    let (stops_building, closes_mountains, closes_ferries) = (rng.bool(), rng.bool(), rng.bool());
    river.map_or(Event { stops_building, closes_mountains, closes_ferries, ..weather }, Event::flood)
}

/// In a build for tests, the adviser panics at an action of its own that the rules refuse.
#[test]
fn advice_under_random_events_and_chosen_runs_breaks_no_rule() {
    let mut deliveries = 0;
    for seed in crate::reading::fuzz_rounds(60) {
        let mut rng = Rng::with_seed(seed);
        let mut draft = board_to_play_on(&mut rng);
        draft.waters.iter_mut().for_each(|water| water.name = Some("Ouse".into()));
        if draft.cities.is_empty() {
            continue;
        }
        let board = Arc::new(Board::new(draft).unwrap());
        let mut game = Game { round: Some(1), ..Game::new(&Default::default(), 1) };
        game.players[0].cash = Some(Money(60));
        for _ in 0..16 {
            let hand = &mut game.players[0].hand;
            hand.extend((hand.len()..3).filter_map(|_| rng.choice(&board.draft().cards).cloned()));
            match rng.u8(..8) {
                0 => play::derail(&mut game, 0, Some("Coal")),
                1 => _ = game.players[0].begin_turn().spend(Money(rng.u64(..25))),
                2 | 3 => {
                    let chosen = rng.choice(advice_in(&board, &game).runs).map(|ranked| ranked.run.as_choice(&board));
                    game.players[0].run = chosen.unwrap_or_default();
                }
                _ => _ = play::begin_event(&board, &mut game, 0, random_event(&mut rng, &board)).unwrap(),
            }
            deliveries += follow_advice(&board, &mut game, Effort::Quick, 1);
            play::pass_turn(&mut game, 0);
        }
    }
    assert!(deliveries > 200, "only {deliveries} deliveries");
}
