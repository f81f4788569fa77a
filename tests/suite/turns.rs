//! The rules of a turn, and the advice that is held to them.

use std::sync::Arc;

use fastrand::Rng;
use milepost::advice::{Effort, advise_turn};
use milepost::board::{Board, Demand, Source};
use milepost::control::Control;
use milepost::game::Game;
use milepost::money::Money;
use milepost::plan::{Position, Setting};
use milepost::play::{Action, Turn};
use milepost::playtest::{Match, play_game};
use serde_json::{Value, json};

use crate::random;
use crate::support::{self, Folder, data};

/// Ash, with Wool, then Birch at 5,0, a ferry from 7,0 to 9,0, and Red's track on to Dale.
fn short_line(train: Value) -> (Arc<Board>, Game) {
    let draft = support::draft(json!({
        "grid": "square", "map": ["........ ......", "........"], "chips": { "Wool": 1 },
        "rules": { "turn_budget": 20 },
        "cities": [
            { "name": "Ash", "size": "small", "at": "0,0", "loads": ["Wool"] },
            { "name": "Birch", "size": "small", "at": "5,0" },
            { "name": "Dale", "size": "small", "at": "14,0" },
        ],
        "links": [{ "kind": "ferry", "ends": "7,0 9,0", "price": 4 }],
    }));
    let track = |from: u32, to: u32| Vec::from_iter((from..to).map(|x| format!("{x},0 {},0", x + 1)));
    let hand = json!([[{ "load": "Wool", "to": "Birch", "pays": 10 }]]);
    let game = json!({ "format": 1, "board": "", "round": 5, "players": [
        { "name": "Blue", "cash": 21, "train": train, "hand": hand, "track": track(0, 7) },
        { "name": "Red", "cash": 0, "track": track(9, 14) },
    ]});
    (Board::new(draft).unwrap().into(), Game::parse(&game.to_string()).unwrap())
}

/// The game after some actions, or the first rule that they break.
fn after(train: Value, actions: Value) -> Result<Game, String> {
    let (board, mut game) = short_line(train);
    let mut turn = Turn::new(board, 0);
    for action in serde_json::from_value::<Vec<Action>>(actions).unwrap() {
        let before = game.clone();
        turn.apply(&mut game, &action).inspect_err(|_| assert_eq!(game, before)).map_err(|rule| rule.to_string())?;
    }
    Ok(game)
}

fn run(columns: impl IntoIterator<Item = u32>) -> Value {
    json!({ "do": "move", "path": Vec::from_iter(columns.into_iter().map(|x| format!("{x},0"))) })
}

#[test]
fn a_payoff_can_be_spent_in_the_same_turn_and_a_rival_is_paid_once() {
    let (pick_up, deliver) =
        (json!({ "do": "pick-up", "load": "wool" }), json!({ "do": "deliver", "load": "Wool", "card": 1 }));
    let upgrade = json!({ "do": "upgrade", "to": "Fast Freight" });
    let game = after(json!({ "at": "0,0" }), json!([pick_up, run(1..=5), deliver, upgrade])).unwrap();
    assert_eq!((game.players[0].cash, game.players[0].hand.len()), (Some(Money(11)), 0));
    let game = after(json!({ "at": "7,0" }), json!([run(9..=13)])).unwrap();
    assert_eq!([0, 1].map(|seat| game.players[seat].cash), [Some(Money(17)), Some(Money(4))]);
}

#[test]
fn an_action_that_breaks_a_rule_names_it_and_changes_nothing() {
    let pick_up = json!({ "do": "pick-up", "load": "Wool" });
    let build = |section: &str| json!({ "do": "build", "sections": [section] });
    let upgrade = |to: &str| json!({ "do": "upgrade", "to": to });
    let cases = [
        (json!({}), json!([run([1])]), "has not started"),
        (json!({}), json!([{ "do": "start", "at": "1,0" }]), "at a city"),
        (json!({ "at": "2,0", "from": "1,0" }), json!([run([1])]), "cannot turn round"),
        (json!({ "at": "6,0" }), json!([run([7, 9])]), "cannot get to 9,0"),
        (json!({ "at": "7,0" }), json!([run(9..=14)]), "cannot get to 14,0"),
        (json!({ "at": "0,0" }), json!([run([2])]), "nobody has track"),
        (json!({ "at": "0,0" }), json!([pick_up, pick_up]), "no Wool to be had"),
        (json!({ "at": "0,0" }), json!([pick_up, { "do": "deliver", "load": "Wool", "card": 1 }]), "does not want"),
        (json!({ "at": "0,0" }), json!([pick_up, { "do": "discard" }]), "takes the whole turn"),
        (json!({ "at": "0,0" }), json!([build("0,0 0,1"), pick_up]), "runs before anything is bought"),
        (json!({}), json!([build("3,1 3,0")]), "where no track reaches"),
        (json!({}), json!([build("9,0 10,0")]), "not open"),
        (json!({}), json!([build("0,0 0,1"), upgrade("Fast Freight")]), "more than a turn may spend"),
        (json!({}), json!([upgrade("Superfreight")]), "not a train of the next level"),
    ];
    for (train, actions, rule) in cases {
        let broken = after(train, actions).unwrap_err();
        assert!(broken.contains(rule), "\"{broken}\" should say \"{rule}\"");
    }
}

/// Follows the advice for the first player, and returns the deliveries made.
fn follow_advice(board: &Arc<Board>, game: &mut Game, turns: u64) -> u64 {
    let mut deliveries = 0;
    for _ in 0..turns {
        let mut turn = Turn::new(board.clone(), 0);
        loop {
            let position = Position::new(board.clone(), Setting::of_player(game.clone().into(), 0)).unwrap();
            let actions = advise_turn(&position, Effort::Normal, &Control::default()).unwrap().actions;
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
    for line in std::fs::read_to_string(data("puzzles.jsonl")).unwrap().lines() {
        let mut puzzle: Value = serde_json::from_str(line).unwrap();
        (puzzle["game"]["format"], puzzle["game"]["board"]) = (json!(1), json!(""));
        let board = Board::new(serde_json::from_value(puzzle["board"].take()).unwrap()).unwrap();
        let mut game = Game::parse(&puzzle["game"].to_string()).unwrap();
        let deliveries = follow_advice(&board.into(), &mut game, puzzle["turns"].as_u64().unwrap());
        let goal = |name: &str| puzzle["goal"][name].as_u64().unwrap_or(0);
        let is_solved = deliveries >= goal("deliveries") && game.players[0].cash >= Some(Money(goal("cash")));
        assert!(is_solved, "{}", puzzle["shows"]);
    }
}

#[test]
fn games_on_random_boards_with_ferries_and_rivals_break_no_rule() {
    let mut deliveries = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut draft = random::draft(&mut rng, 9, 8, true);
        let cities = draft.cities.len();
        for _ in 0..cities * 2 {
            let to = draft.cities[rng.usize(..cities)].name.clone();
            draft.cards.push(vec![Demand { load: "Coal".into(), to, pays: Money(rng.u64(5..30)) }]);
        }
        let played = play_game(
            &Board::new(draft).unwrap().into(),
            Match { players: rng.usize(1..4), effort: Effort::Normal, most_rounds: 12 },
            seed,
        );
        deliveries += played.unwrap_or_else(|cause| panic!("seed {seed}: {cause}")).deliveries();
    }
    assert!(deliveries > 200, "only {deliveries} deliveries were made");
}

#[test]
fn a_player_who_follows_the_advice_wins() {
    let board = Arc::new(Source::Bundled("north-america").board().unwrap());
    assert_eq!(
        play_game(&board, Match { players: 1, effort: Effort::Quick, most_rounds: 70 }, 1).unwrap().winner,
        Some(0)
    );
}

#[test]
fn advise_gives_the_actions_and_the_runs_and_names_an_unknown_train() {
    let (folder, (board, mut game)) = (Folder::new(), short_line(json!({ "at": "0,0" })));
    folder.write("b.json", board.draft().to_text(None));
    game.board = "b.json".into();
    folder.write("g.json", milepost::json::to_text(&game));
    let expected =
        json!([{ "do": "pick-up", "load": "Wool" }, run(1..=5), { "do": "deliver", "load": "Wool", "card": 1 }]);
    assert_eq!(folder.run("advise --game g.json --format json").json()["actions"], expected);
    assert!(
        folder.run("advise --game g.json").out.contains("Wool from Ash (turn 1, $21M); Wool to Birch (turn 1, $31M)")
    );
    game.players[0].train.kind = Some("Rocket".into());
    folder.write("g.json", milepost::json::to_text(&game));
    folder.run("advise --game g.json").refuses("Rocket");
}
