//! All that is derived.

use super::photos::Photos;
use super::plans::Plans;
use super::playtests::Playtests;
use super::previews::Previews;
use super::setup::Setup;
use super::studies::Studies;
use crate::app::job::Status;
use crate::app::model::Model;

#[derive(Default)]
pub struct Derived {
    pub setup: Setup,
    pub plans: Plans,
    pub previews: Previews,
    pub studies: Studies,
    pub playtests: Playtests,
    pub photos: Photos,
}

impl Derived {
    /// Starts whatever the model now needs, and takes in what has come of it.
    pub fn update(&mut self, ctx: &egui::Context, model: &Model) {
        self.setup.update(ctx, model.state(), model.showing.mode);
        self.plans.update(ctx, model, &self.setup);
        self.previews.update(ctx, model, &self.setup);
        self.studies.update(ctx, model, &self.setup);
        self.playtests.update(ctx, model);
        self.photos.update(ctx, model);
    }

    /// Why there can be no answer, whatever is asked.
    pub fn obstacle(&self) -> Option<String> {
        self.status().crash.map(ToString::to_string).or_else(|| self.setup.obstacle())
    }

    /// The work most worth showing, and any that has crashed.
    pub fn status(&self) -> Status<'_> {
        Status::of_all([
            self.photos.status(),
            self.plans.status(),
            self.studies.status(),
            self.setup.status(),
            self.previews.status(),
            self.playtests.status(),
        ])
    }
}
