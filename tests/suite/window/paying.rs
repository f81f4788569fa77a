//! Track is paid for, however it is entered.

use egui::{Key, Modifiers};
use milepost::app::Options;
use milepost::money::Money;

use super::Window;
use super::playing::game_on_tutorial;

/// A game in which Green is advised, and has this much.
fn green_with(cash: &str) -> Window {
    let mut window = game_on_tutorial(Options::default());
    ["Players", "Count cash", "Advice for Blue", "Green", "Next build"].into_iter().for_each(|name| window.press(name));
    window.fill("Cash", cash);
    window
}

fn sections_and_cash(window: &Window) -> (usize, Option<Money>) {
    (window.sections()[2], window.app().game().players[2].cash)
}

#[test]
fn a_plan_dearer_than_the_cash_is_not_built() {
    for cash in [11, 0] {
        let mut window = green_with(&cash.to_string());
        ["4,6", "34,6"].into_iter().for_each(|city| window.drag(city));
        window.press("Build this plan");
        assert_eq!(sections_and_cash(&window), (0, Some(Money(cash))));
        window.expect(&format!("and Green has ${cash}M."));
    }
}

#[test]
fn track_drawn_by_hand_is_paid_for_from_the_end_that_is_reached() {
    let mut window = green_with("6");
    ["Draw tool", "Draw for Green"].into_iter().for_each(|name| window.press(name));
    window.drag("6,6 10,6");
    assert_eq!(sections_and_cash(&window), (2, Some(Money(4))));
    // Entered from the city, but only the other end is reached: so it pays the city's 3.
    window.drag("4,6 6,6");
    assert_eq!(sections_and_cash(&window), (3, Some(Money(1))));
    window.drag("6,6 8,4");
    window.expect("That track costs $2M, and Green has $1M.");
    window.press("Line tool");
    window.key(Modifiers::NONE, Key::Escape);
    ["6,6", "8,4"].into_iter().for_each(|end| window.drag(end));
    assert_eq!(sections_and_cash(&window), (3, Some(Money(1))));
    window.key(Modifiers::NONE, Key::Escape);
    ["7,5", "6,6"].into_iter().for_each(|end| window.drag(end));
    assert_eq!(sections_and_cash(&window), (4, Some(Money(0))));
}
