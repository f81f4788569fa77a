//! The pages of a prototype, in their order.

use std::iter::repeat_n;

use itertools::Itertools;

use super::pieces::{self, CARD, CHIP};
use super::tiles::{PLAYING_SCALE, Tiles};
use crate::board::Draft;
use crate::drawing::{Atlas, Overlay, Palette, View};
use crate::export::pages::{MAX_SHEETS, Pages};
use crate::export::paper::Paper;
use crate::report::{self, Report, prototype};
use crate::words::count;

const TEXT_SIZE: f32 = 11.5;

pub fn lay_out(report: &Report, draft: &Draft, paper: Paper) -> Pages {
    let (atlas, mut pages) = (Atlas::new(draft), Pages::new(paper));
    let tiles = Some(Tiles::new(&atlas, paper)).filter(|tiles| tiles.count() <= MAX_SHEETS);
    let cards = (1..).zip(&draft.cards).filter(|(_, card)| card.iter().any(|demand| !demand.is_blank())).collect_vec();
    let chips = prototype::chips(draft);
    let card_pages = pieces::page_count(paper, CARD, cards.len());
    let chip_pages = pieces::page_count(paper, CHIP, chips.iter().map(|&(_, count)| count).sum());

    overview(&mut pages, report, &atlas, tiles.as_ref());
    pages.heading("Putting it together");
    pages.paragraph(&format!("Print on {paper} at 100%, so that mileposts are 10 mm apart."), TEXT_SIZE, false);
    let parts = [
        ("The board", tiles.as_ref().map_or(usize::MAX, Tiles::count), prototype::HOW_TO_TAPE),
        ("The deck", card_pages, ""),
        ("The set of chips", chip_pages, ""),
    ];
    for (part, sheets, advice) in parts.into_iter().filter(|&(_, sheets, _)| sheets > 0) {
        let line = match sheets {
            ..=MAX_SHEETS => format!("{part} takes {}. {advice}", count(sheets, "sheet")),
            _ => format!("{part} is over the limit of {MAX_SHEETS} pages, and is left out."),
        };
        pages.paragraph(&line, TEXT_SIZE, false);
    }
    // The check is slow on a board too large to print.
    if let Some(errors) = tiles.as_ref().and_then(|_| report::errors(draft)) {
        pages.paragraph(&errors, TEXT_SIZE, true);
    }
    key(&mut pages, draft, &atlas, &report.overlay);

    tiles.iter().for_each(|tiles| tiles.print(&mut pages, &atlas, &report.overlay));
    if card_pages <= MAX_SHEETS {
        pieces::print(&mut pages, "Demand cards", CARD, &cards, pieces::card);
    }
    if chip_pages <= MAX_SHEETS {
        let chips = chips.iter().flat_map(|&(load, count)| repeat_n(load, count)).collect_vec();
        pieces::print(&mut pages, "Load chips", CHIP, &chips, pieces::chip);
    }
    pages
}

fn overview(pages: &mut Pages, report: &Report, atlas: &Atlas, tiles: Option<&Tiles>) {
    pages.title(report);
    let height = (pages.paper.body().width() / atlas.bounds().aspect_ratio()).clamp(260.0, 700.0);
    let view = View::fitting(pages.band(height), atlas.bounds());
    let overlay = Overlay { hides_legend: true, ..report.overlay.clone() };
    pages.map(pages.pages.len() - 1, atlas, &view, &Palette::PRINT, &overlay);
    tiles.iter().for_each(|tiles| tiles.outline(&view, pages.canvas()));
}

/// What players keep beside the board: its prices, its figures, and where each load comes from.
fn key(pages: &mut Pages, draft: &Draft, atlas: &Atlas, overlay: &Overlay) {
    pages.heading("What track costs");
    let legend = atlas.printed_legend(overlay, PLAYING_SCALE, |size| pages.band(size.y).min);
    pages.canvas().shapes.extend(legend.shapes);
    pages.heading("Rules");
    prototype::rules(&draft.rules)
        .into_iter()
        .chain(prototype::ferry_rules(draft))
        .for_each(|line| pages.paragraph(&line, TEXT_SIZE, false));
    prototype::loads(draft).iter().for_each(|table| pages.table(table));
}
