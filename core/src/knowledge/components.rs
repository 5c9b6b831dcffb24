//! The components of `knowledge/components/`.

// Each has a static, named as its id in capitals, and code needs only some of them.
#![allow(dead_code)]

use std::ops::Deref;

use model::{delivery::Delivery, marks::Marks};
use serde::Deserialize;

use super::{packed, shelf::Shelf};

include!(concat!(env!("OUT_DIR"), "/components.rs"));

static SHELF: Shelf<Component> = Shelf::new(packed::COMPONENTS);

#[derive(Debug, Deserialize)]
pub(crate) struct Component {
    index: usize,
    planned: model::component::Component,
}

impl Component {
    pub fn marks(&self) -> &'static Marks {
        static MARKS: Shelf<Marks> = Shelf::new(packed::MARKS);
        MARKS.get(self.index)
    }

    pub fn delivery(&self) -> &'static Delivery {
        static DELIVERIES: Shelf<Delivery> = Shelf::new(packed::DELIVERIES);
        DELIVERIES.get(self.index)
    }
}

impl Deref for Component {
    type Target = model::component::Component;

    fn deref(&self) -> &Self::Target {
        &self.planned
    }
}

impl PartialEq for Component {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

/// A component that code names, by its index.
pub(crate) struct Named(usize);

impl Deref for Named {
    type Target = Component;

    fn deref(&self) -> &Component {
        SHELF.get(self.0)
    }
}

/// Every component, in the order in which a form lists them.
pub(crate) fn all() -> impl Iterator<Item = &'static Component> {
    IDS.iter().enumerate().map(|(index, _)| SHELF.get(index))
}

pub(crate) fn find(id: &str) -> Option<&'static Component> {
    IDS.iter().position(|known| *known == id).map(|index| SHELF.get(index))
}

/// The component with an id from the data, which the build has checked.
pub(crate) fn get(id: &str) -> &'static Component {
    find(id).expect("the build checked every id")
}
