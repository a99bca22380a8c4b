//! How a node holds its notes. A file may have millions of short ones, and as [`Notes`] each would
//! take hundreds of bytes.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Markup, Notes};
use crate::engine::Point;

/// Longer notes gain little by packing, and would be unpacked for every frame.
const LONGEST_PACKED: usize = 256;

#[derive(Clone, Debug)]
pub(super) enum StoredNotes {
    /// Shared with copies of the node, such as those that undo keeps.
    Unpacked(Option<Arc<Notes>>),
    /// Never empty notes.
    Packed(Box<[u8]>),
}

impl Default for StoredNotes {
    fn default() -> StoredNotes {
        StoredNotes::Unpacked(None)
    }
}

impl StoredNotes {
    pub fn is_empty(&self) -> bool {
        matches!(self, StoredNotes::Unpacked(notes) if notes.as_deref().is_none_or(|it| it == Notes::NONE))
    }

    pub fn get(&self) -> Cow<'_, Notes> {
        match self {
            StoredNotes::Unpacked(notes) => Cow::Borrowed(notes.as_deref().unwrap_or(Notes::NONE)),
            StoredNotes::Packed(bytes) => {
                Cow::Owned(postcard::from_bytes(bytes).unwrap_or_default())
            }
        }
    }

    pub fn get_mut(&mut self) -> &mut Notes {
        match self {
            StoredNotes::Unpacked(notes) => Arc::make_mut(notes.get_or_insert_default()),
            StoredNotes::Packed(_) => {
                *self = StoredNotes::Unpacked(Some(self.get().into_owned().into()));
                self.get_mut()
            }
        }
    }

    pub fn pack(&mut self) {
        if self.is_empty() {
            *self = StoredNotes::default();
        } else if let Ok(bytes) = postcard::to_slice(&self.get(), &mut [0; LONGEST_PACKED]) {
            *self = StoredNotes::Packed((&*bytes).into());
        }
    }
}

/// Serializes markup with each point as two numbers, as [`Point`] is public and has no serial form.
pub(super) mod markup {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Markup, Point};

    pub fn serialize<S: Serializer>(all: &[(Point, Markup)], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(all.iter().map(|(at, markup)| (at.column(), at.row(), markup)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Vec<(Point, Markup)>, D::Error> {
        let all = Vec::<(usize, usize, Markup)>::deserialize(from)?.into_iter();
        Ok(all.map(|(column, row, markup)| (Point::clamped(column, row), markup)).collect())
    }
}
