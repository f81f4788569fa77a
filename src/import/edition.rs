//! The two editions of Eurorails, which differ in their crossings.

use super::imported::Imported;
use crate::board::{Draft, Link, LinkKind};
use crate::grid::{Edge, Point};
use crate::keywords::keywords;
use crate::money::Money;

keywords! {
    Edition { Older = "older", Of2009 = "2009" }
}

/// A milepost by its columns and lines from a city, since the transcriptions number theirs differently.
type Place = (&'static str, (i32, i32));

const DOVER: Place = ("London", (4, 2));
const RAMSGATE: Place = ("London", (5, 1));
const OOSTENDE: Place = ("Antwerpen", (-3, -1));
/// A port of each ferry that is cheaper in 2009, and its price then: Dublin, Sassnitz and Hirtshals.
const CHEAPER: [(Place, Money); 3] =
    [(("Dublin", (0, 0)), Money(6)), (("Szczecin", (-1, -3)), Money(4)), (("Szczecin", (-9, -13)), Money(4))];

impl Imported {
    /// Whether it is Eurorails, of which every transcription has the older edition's crossings.
    pub fn has_editions(&self) -> bool {
        ferry_at(&self.draft, DOVER).is_some()
    }

    /// Fails for a board that has no such edition.
    pub fn of_edition(mut self, edition: Edition) -> Result<Self, String> {
        if !self.has_editions() {
            return Err(format!("only Eurorails has editions to choose from, and this is {}", self.draft.name));
        }
        if edition == Edition::Of2009 {
            to_2009(&mut self.draft).ok_or("the board lacks a port that the 2009 edition changes")?;
        }
        Ok(self)
    }
}

fn locate(draft: &Draft, (city, offset): Place) -> Option<Point> {
    Some(draft.cities.iter().find(|other| other.name == city)?.at.shifted(offset))
}

fn ferry_at(draft: &Draft, port: Place) -> Option<usize> {
    let at = locate(draft, port)?;
    draft.links.iter().position(|link| link.ends.touches(at))
}

fn to_2009(draft: &mut Draft) -> Option<()> {
    for (port, price) in CHEAPER {
        let ferry = ferry_at(draft, port)?;
        draft.links[ferry].price = Some(price);
    }
    let channel = ferry_at(draft, DOVER)?;
    draft.links[channel] = Link {
        name: Some("Channel Tunnel".into()),
        players: Some(1),
        stops: Some(false),
        needs_level: Some(2),
        ..Link::new(LinkKind::Ferry, draft.links[channel].ends, Money(20))
    };
    let ports = Edge::new(locate(draft, RAMSGATE)?, locate(draft, OOSTENDE)?);
    let ferry = draft.add_link(ports, LinkKind::Ferry).ok()?;
    (draft.links[ferry].name, draft.links[ferry].price) = (Some("Antwerpen to London ferry".into()), Some(Money(4)));
    Some(())
}
