//! The rules of a turn.

use milepost::game::Game;
use milepost::money::Money;
use milepost::play::{Action, Turn};
use serde_json::{Value, json};

use crate::support::short_line;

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

pub fn run(columns: impl IntoIterator<Item = u32>) -> Value {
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

#[test]
fn a_line_entered_towards_a_major_city_is_drawn_out_of_it_while_the_turn_may() {
    let draft = crate::support::draft(json!({
        "grid": "square", "map": ["......"], "rules": { "major_city_starts": 1 },
        "cities": [{ "name": "Ash", "size": "major", "at": "5,0" }],
    }));
    let position = crate::support::in_game(draft, json!([{ "name": "Me", "track": ["0,0 1,0"] }]));
    let mut game = Game::clone(&position.setting().game.as_ref().unwrap().0);
    let cost = |game: &Game| {
        let line = ["1,0", "2,0", "3,0", "4,0"].map(crate::support::point);
        let drawn = milepost::play::price_line(position.board(), game, 0, &line).unwrap();
        drawn.sections.iter().map(|section| section.cost).sum::<Money>()
    };
    assert_eq!(cost(&game), Money(3));
    game.players[0].begin_turn().starts = 1;
    assert_eq!(cost(&game), Money(7));
}
