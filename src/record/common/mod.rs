//! What the formats share: decoding, the syntax of moves, the names of rules and results, and the
//! replay that checks a parsed game.

pub(crate) mod coordinates;
pub(crate) mod decode;
pub(crate) mod lines;
pub(crate) mod list;
pub(crate) mod marks;
pub(crate) mod parsed;
pub(crate) mod result_names;
pub(crate) mod rule_names;
