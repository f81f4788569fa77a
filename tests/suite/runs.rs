//! The advice for a turn: its actions, runs and single demands.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use milepost::advice::{Advice, Effort, Following, Hindrance, Verdict, advise, advise_turn};
use milepost::board::{Board, Demand, Draft, LinkKind, Source};
use milepost::control::Control;
use milepost::game::Game;
use milepost::money::Money;
use milepost::plan::{Position, Setting};
use milepost::play::{Action, Turn};
use milepost::playtest::{Match, play_game};
use serde_json::{Value, json};

use crate::random;
use crate::support::{self, Folder, data, short_line};
use crate::turns::run;

fn advice(position: &Position) -> Advice {
    advise(position, Effort::Normal, &Control::default()).unwrap()
}

pub fn advice_in(board: &Arc<Board>, game: &Game) -> Advice {
    advice(&Position::new(board.clone(), Setting::of_player(game.clone().into(), 0)).unwrap())
}

/// Follows the advice for the first player, and returns the deliveries made.
pub fn follow_advice(board: &Arc<Board>, game: &mut Game, effort: Effort, turns: u64) -> u64 {
    let mut deliveries = 0;
    for _ in 0..turns {
        let mut turn = Turn::new(board.clone(), 0);
        loop {
            let position = Position::new(board.clone(), Setting::of_player(game.clone().into(), 0)).unwrap();
            let actions = advise_turn(&position, effort, &Control::default()).unwrap().actions;
            actions.iter().for_each(|action| _ = turn.apply(game, action).unwrap());
            if !matches!(actions.last(), Some(Action::Deliver { .. })) {
                break;
            }
            deliveries += 1;
        }
        turn.end(game);
    }
    deliveries
}

#[test]
fn the_advice_solves_each_puzzle_in_time() {
    let puzzles = std::fs::read_to_string(data("puzzles.jsonl")).unwrap();
    for (line, &effort) in puzzles.lines().cartesian_product(Effort::ALL) {
        let mut puzzle: Value = serde_json::from_str(line).unwrap();
        (puzzle["game"]["format"], puzzle["game"]["board"]) = (json!(1), json!(""));
        let board = Board::new(serde_json::from_value(puzzle["board"].take()).unwrap()).unwrap();
        let mut game = Game::parse(&puzzle["game"].to_string()).unwrap();
        let deliveries = follow_advice(&board.into(), &mut game, effort, puzzle["turns"].as_u64().unwrap());
        let goal = |name: &str| puzzle["goal"][name].as_u64().unwrap_or(0);
        let is_solved = deliveries >= goal("deliveries") && game.players[0].cash >= Some(Money(goal("cash")));
        assert!(is_solved, "{effort}: {}", puzzle["shows"]);
    }
}

/// A small random board with two loads, a deck, and every kind of ferry.
pub fn board_to_play_on(rng: &mut Rng) -> Draft {
    const LOADS: [&str; 2] = ["Coal", "Wool"];
    let mut draft = random::draft(rng, 9, 8, true);
    for city in &mut draft.cities {
        city.loads = Vec::from_iter(LOADS.get(rng.usize(..3)).map(|&load| load.into()));
    }
    for ferry in draft.links.iter_mut().filter(|link| link.kind == LinkKind::Ferry) {
        ferry.stops = rng.choice([None, None, Some(false)]).unwrap();
        ferry.needs_level = rng.choice([None, None, Some(2)]).unwrap();
    }
    let supplied = draft.cities.iter().flat_map(|city| city.loads.clone()).collect_vec();
    let demand = |rng: &mut Rng| {
        let (load, to) = (rng.choice(&supplied)?.clone(), rng.choice(&draft.cities)?.name.clone());
        Some(Demand { load, to, pays: Money(rng.u64(5..30)) })
    };
    draft.cards = (0..16).filter_map(|_| Some(vec![demand(rng)?, demand(rng)?])).collect();
    draft.chips.extend(supplied.first().filter(|_| rng.bool()).map(|load| (load.clone(), 2)));
    draft.rules.ferry_landing_counts = Some(rng.bool());
    draft.rules.majors_to_win = (Board::new(draft.clone()).unwrap().majors().count() > 1).then_some(2);
    draft
}

/// In a build for tests, the adviser panics at an action of its own that the rules refuse.
#[test]
fn games_on_random_boards_with_ferries_and_rivals_break_no_rule() {
    let (mut deliveries, mut winners) = (0, 0);
    for seed in crate::reading::fuzz_rounds(120) {
        let mut rng = Rng::with_seed(seed);
        let board = Board::new(board_to_play_on(&mut rng)).unwrap().into();
        let effort = if seed % 4 == 0 { Effort::Normal } else { Effort::Quick };
        let setup = Match { players: rng.usize(1..4), effort, most_rounds: 14 };
        let played = std::panic::catch_unwind(|| play_game(&board, setup, seed, &Control::default()).unwrap());
        let played = played.unwrap_or_else(|_| panic!("seed {seed}"));
        let actions = played.turns.iter().flat_map(|turn| &turn.actions);
        deliveries += actions.filter(|played| matches!(played.action, Action::Deliver { .. })).count();
        winners += usize::from(played.winner.is_some());
    }
    assert!(deliveries > 1000 && winners > 20, "only {deliveries} deliveries and {winners} wins");
}

#[test]
fn a_player_who_follows_the_advice_wins_about_when_it_says() {
    let board = Arc::new(Source::Bundled("europe").board().unwrap());
    let played =
        play_game(&board, Match { players: 1, effort: Effort::Quick, most_rounds: 80 }, 1, &Control::default())
            .unwrap();
    assert_eq!(played.winner, Some(0));
    for (index, turn) in played.turns.iter().enumerate() {
        let is_picked_up_and_dropped = |[first, later]: [&Action; 2]| matches!((first, later), (Action::PickUp { load }, Action::Drop { load: dropped }) if load == dropped);
        let actions = turn.actions.iter().map(|played| played.action.clone()).collect_vec();
        let mut advised_at_once = actions.split(|action| matches!(action, Action::Deliver { .. }));
        assert!(
            !advised_at_once.any(|actions| actions.iter().array_combinations().any(is_picked_up_and_dropped)),
            "turn {index}"
        );
        let left = (played.turns.len() - index) as f64;
        assert!(turn.winning_turn.is_none_or(|forecast| (forecast - left).abs() <= 4.0 + left / 3.0), "turn {index}");
    }
}

#[test]
fn every_run_of_an_opening_can_be_paid_for_as_it_goes() {
    let board = Source::default().draft().unwrap();
    for hand in board.cards.chunks(3).take(4) {
        let position = support::in_game(board.clone(), json!([{ "name": "Me", "cash": 50, "hand": hand }]));
        let found = advice(&position);
        assert_eq!(found, advice(&position));
        assert!(found.demands.len() == 9 && found.runs.iter().map(|run| run.turns_behind).is_sorted());
        for run in found.runs.iter().map(|ranked| &ranked.run) {
            let mut cash = 50;
            for (index, call) in run.calls.iter().enumerate() {
                cash -= run
                    .track
                    .iter()
                    .filter(|section| section.for_call == index)
                    .map(|section| section.cost.0 as i64)
                    .sum::<i64>();
                assert!(cash >= 0, "{run:?}");
                cash += if call.is_delivery { call.demand.pays.0 as i64 } else { 0 };
            }
        }
    }
}

#[test]
fn each_demand_is_timed_from_the_train_or_says_why_not() {
    let (board, mut game) = short_line(json!({ "at": "5,0" }));
    let demand = |load: &str, to: &str| Demand { load: load.into(), to: to.into(), pays: Money(10) };
    game.players[0].hand = vec![vec![demand("wool", "birch"), demand("Wool", "Dale"), demand("Silk", "Dale")]];
    game.players[0].cash = Some(Money(3));
    let served = |game: &Game| {
        let position = Position::new(board.clone(), Setting::of_player(game.clone().into(), 0)).unwrap();
        advice(&position).demands.into_iter().map(|single| single.served).collect_vec()
    };
    let [Ok(near), Ok(far), Err(Hindrance::Name(_))] = &served(&game)[..] else { panic!("{:?}", served(&game)) };
    assert_eq!((near.run.mileposts(), near.run.turns(), near.shortfall), (10, 2, None));
    // Twelve mileposts to the port, the crossing at half speed, and one more: two turns are on Red's track.
    assert_eq!((far.run.turns(), far.run.fees, far.shortfall), (4, Money(8), Some(Money(5))));
    game.players[1].aboard = vec!["Wool".into()];
    assert_eq!(served(&game)[0], Err(Hindrance::NoChipLeft));
}

#[test]
fn a_gap_in_front_of_the_train_is_mended_before_a_better_train_is_bought() {
    let card = json!([{ "load": "Wool", "to": "Birch", "pays": 40 }]);
    let board = support::draft(json!({
        "grid": "square", "map": [".".repeat(61)], "rules": { "turn_budget": 20 }, "cards": [card],
        "cities": [
            { "name": "Ash", "size": "small", "at": "0,0", "loads": ["Wool"] },
            { "name": "Birch", "size": "small", "at": "60,0" },
        ],
    }));
    let track = (0..60).filter(|&x| x != 9).map(|x| format!("{x},0 {},0", x + 1)).collect_vec();
    let me = json!({ "name": "Me", "cash": 60, "hand": [card], "train": { "at": "0,0" }, "track": track });
    let found = advice(&support::in_game(board, json!([me])));
    assert!(matches!(found.actions.last(), Some(Action::Build { .. })), "{:?}", found.actions);
    assert_eq!(found.runs[0].run.upgrade.as_ref().map(|upgrade| upgrade.turn), Some(2));
}

#[test]
fn a_train_on_no_track_has_a_line_built_to_it() {
    let (board, mut game) = short_line(json!({ "at": "2,1" }));
    assert_eq!(follow_advice(&board, &mut game, Effort::Normal, 2), 1);
}

#[test]
fn with_a_whole_game_ahead_cheap_track_is_built_beside_a_rivals() {
    let card = json!([{ "load": "Wool", "to": "Birch", "pays": 12 }]);
    let board = support::draft(json!({
        "grid": "square", "map": [".........", "........."], "rules": { "turn_budget": 20 }, "cards": [card],
        "cities": [
            { "name": "Ash", "size": "small", "at": "0,0", "loads": ["Wool"] },
            { "name": "Birch", "size": "small", "at": "8,0" },
        ],
    }));
    let red = json!({ "name": "Red", "track": (0..8).map(|x| format!("{x},0 {},0", x + 1)).collect_vec() });
    let fees_with = |cash: u32| {
        let me = json!({ "name": "Me", "cash": cash, "hand": [card], "train": { "at": "0,0" }, "track": ["0,0 0,1"] });
        advice(&support::in_game(board.clone(), json!([me, red]))).runs[0].run.fees
    };
    assert_eq!([50, 5].map(fees_with), [Money(0), Money(4)]);
}

#[test]
fn the_win_waits_for_track_that_only_the_last_payoff_can_buy() {
    let city = |name: &str, at: &str| json!({ "name": name, "size": "major", "at": at, "loads": ["Wool"] });
    let board = support::draft(json!({
        "grid": "square", "map": [".".repeat(60)], "cities": [city("Ash", "0,0"), city("Birch", "24,0"), city("Dale", "59,0")],
        "rules": { "turn_budget": 20, "major_city_starts": 2, "majors_to_win": 3 },
    }));
    let track = (1..23).map(|x| format!("{x},0 {},0", x + 1)).collect_vec();
    let hand = json!([[{ "load": "Wool", "to": "Birch", "pays": 300 }]]);
    let me =
        json!({ "name": "Me", "cash": 0, "hand": hand, "aboard": ["Wool"], "train": { "at": "0,0" }, "track": track });
    // The delivery is in turn 3, and 33 of track takes that turn and the next.
    assert_eq!(advice(&support::in_game(board, json!([me]))).winning_turn, Some(4.0));
}

#[test]
fn a_hand_of_poor_cards_is_discarded_and_nothing_is_built_for_it_meanwhile() {
    let board = Source::Bundled("europe").draft().unwrap();
    let poor = |card: &Vec<Demand>| card.iter().map(|demand| Demand { pays: Money(2), ..demand.clone() }).collect_vec();
    let (hand, at) = (board.cards[..3].iter().map(poor).collect_vec(), board.cities[0].at);
    let mut me = json!({ "name": "Me", "cash": 90, "hand": hand, "train": { "at": at } });
    assert_eq!(advice(&support::in_game(board.clone(), json!([me]))).actions, [Action::Discard]);
    me["turn"] = json!({ "moved": 7 });
    let meanwhile = advice(&support::in_game(board, json!([me])));
    assert!(matches!(meanwhile.verdict, Verdict::Discard { .. }));
    assert!(!meanwhile.actions.iter().any(|action| matches!(action, Action::Discard | Action::Build { .. })));
}

#[test]
fn advise_gives_the_actions_and_the_runs_and_names_an_unknown_train() {
    let (folder, (board, mut game)) = (Folder::new(), short_line(json!({ "at": "0,0" })));
    folder.write("b.json", board.draft().to_text(None));
    game.board = "b.json".into();
    folder.write("g.json", milepost::json::to_text(&game));
    let expected =
        json!([{ "do": "pick-up", "load": "Wool" }, run(1..=5), { "do": "deliver", "load": "Wool", "card": 1 }]);
    assert_eq!(folder.run("advise --game g.json --effort quick --format json").json()["actions"], expected);
    let calls = folder.run("advise --game g.json --table calls --format json").json();
    assert_eq!(
        calls["tables"][0]["rows"],
        json!([[1, 1, "Pick up Wool", "Ash", 21], [1, 1, "Deliver Wool", "Birch", 31]])
    );
    folder.run("advise --game g.json --effort huge").refuses("quick or normal");
    game.players[0].train.kind = Some("Rocket".into());
    folder.write("g.json", milepost::json::to_text(&game));
    folder.run("advise --game g.json").refuses("Rocket");
    folder.run("plan Birch --game g.json").refuses("Rocket");
}

#[test]
fn a_chosen_run_is_followed_to_its_end_unless_its_card_goes() {
    let board = Arc::new(Source::Bundled("europe").board().unwrap());
    let mut game = Game { round: Some(1), ..Game::new(&Source::default(), 1) };
    (game.players[0].cash, game.players[0].hand) = (Some(Money(50)), board.draft().cards[..3].into());
    let chosen = advice_in(&board, &game).runs.pop().unwrap().run;
    game.players[0].run = chosen.as_choice(&board);
    assert!(matches!(advice_in(&board, &game).following, Following::Chosen(1..)));

    let mut without_cards = game.clone();
    without_cards.players[0].hand = board.draft().cards[3..6].into();
    assert_eq!(advice_in(&board, &without_cards).following, Following::BestInstead);

    let mut deliveries = 0;
    while !game.players[0].run.is_empty() {
        assert!(matches!(advice_in(&board, &game).following, Following::Chosen(_)) && game.round < Some(30));
        deliveries += follow_advice(&board, &mut game, Effort::Quick, 1);
        milepost::play::pass_turn(&mut game, 0);
    }
    assert_eq!(deliveries as usize, chosen.deliveries().count());
    assert!(chosen.deliveries().all(|call| !game.players[0].hand.iter().flatten().contains(&call.demand)));
}

/// With payoffs that make even a short haul worth running.
fn generous_europe() -> Arc<Board> {
    let mut draft = Source::Bundled("europe").draft().unwrap();
    draft.cards.iter_mut().flatten().for_each(|demand| demand.pays += Money(15));
    Board::new(draft).unwrap().into()
}

#[test]
fn a_turn_that_has_begun_to_spend_runs_no_more_and_keeps_within_its_budget() {
    let board = generous_europe();
    let mut game = Game { round: Some(3), ..Game::new(&Source::default(), 1) };
    (game.players[0].cash, game.players[0].hand) = (Some(Money(50)), board.draft().cards[..3].into());
    game.players[0].begin_turn().spend(Money(15));
    let found = advice_in(&board, &game);
    assert!(matches!(found.actions[..], [Action::Build { .. }]) && found.effects[0].amount <= Money(5));
}

#[test]
fn a_player_who_lacks_only_the_network_is_told_the_turn_of_the_win_and_keeps_the_train_running() {
    let board = generous_europe();
    let played =
        play_game(&board, Match { players: 1, effort: Effort::Quick, most_rounds: 6 }, 1, &Control::default()).unwrap();
    let mut game = played.game;
    game.players[0].cash = Some(Money(400));
    let first = advice_in(&board, &game);
    assert!(matches!(first.verdict, Verdict::Finish { .. }));
    assert!(first.actions.iter().any(|action| matches!(action, Action::Move { .. })), "{:?}", first.actions);
    let is_won = |game: &Game| advice_in(&board, game).verdict == Verdict::Finish { track_left: Money::ZERO };
    follow_advice(&board, &mut game, Effort::Normal, first.winning_turn.unwrap() as u64 - 1);
    assert!(!is_won(&game));
    follow_advice(&board, &mut game, Effort::Normal, 1);
    assert!(is_won(&game));
}
