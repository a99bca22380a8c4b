//! The limits on what is read.

/// The maximum size in bytes of a file, or of one game in a streamed file.
pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;
/// The maximum size in bytes of a proof, or of an SGF that this program wrote. The SGF of a tree
/// takes up to seven times the bytes of the file that it was read from, and whatever opens must
/// open again after it is saved.
pub(crate) const MAX_OWN_FILE_BYTES: usize = 256 << 20;
/// The maximum depth of nested variations, or of nested XML elements.
pub(crate) const MAX_NESTING: usize = 4096;
