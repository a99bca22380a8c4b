//! Compact storage for a node's notes. A file may have millions of short notes, and each would take
//! hundreds of bytes as a [`Notes`].

use std::borrow::Cow;
use std::sync::Arc;

use super::Notes;

/// The maximum size of packed notes. Longer notes gain little from packing, and would have to be
/// unpacked for every frame.
const MAX_PACKED_BYTES: usize = 256;

#[derive(Clone, Debug)]
pub(super) enum StoredNotes {
    /// The notes as a struct, or `None` for no notes. Clones of the node, such as those in the undo
    /// log, share the struct.
    Unpacked(Option<Arc<Notes>>),
    /// The notes serialized with postcard. Empty notes are never packed.
    Packed(Box<[u8]>),
}

impl Default for StoredNotes {
    fn default() -> StoredNotes {
        StoredNotes::Unpacked(None)
    }
}

impl StoredNotes {
    pub fn is_empty(&self) -> bool {
        match self {
            StoredNotes::Unpacked(notes) => notes.as_deref().is_none_or(|it| it == Notes::NONE),
            StoredNotes::Packed(_) => false,
        }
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

    /// Switches to the packed form, unless the notes are empty or too long.
    pub fn pack(&mut self) {
        if self.is_empty() {
            *self = StoredNotes::default();
        } else if let Ok(bytes) = postcard::to_slice(&self.get(), &mut [0; MAX_PACKED_BYTES]) {
            *self = StoredNotes::Packed((&*bytes).into());
        }
    }
}
