//! Recognises the start of an SGF game. The checks differ in strictness, because a false match
//! costs more in some places than in others.

/// The start of every SGF that this program writes. The program's version follows.
pub(crate) const SIGNATURE: &str = "(;FF[4]GM[4]CA[UTF-8]AP[inarow:";

/// The properties that name the file format and the game. Only a root node has them.
const FORMAT_PROPERTIES: [&[u8]; 2] = [b"FF[", b"GM["];
/// Other properties that often come first in a root node, and rarely do in a variation.
const OTHER_ROOT_PROPERTIES: [&[u8]; 5] = [b"CA[", b"SZ[", b"AP[", b"PB[", b"PW["];

/// Returns whether this program wrote the SGF.
pub(crate) fn is_ours(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE.as_bytes())
}

/// Returns the offset of the first game tree, which may lack its `(` if it starts the text.
pub(crate) fn find(text: &str) -> Option<usize> {
    let top = text.len() - text.trim_start().len();
    if text[top..].strip_prefix(';').is_some_and(starts_root) {
        return Some(top);
    }
    find_in_parentheses(text)
}

/// Returns the offset of the first `(` that is followed by something that can start a tree.
pub(super) fn find_in_parentheses(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(offset, _)| offset).find(|&offset| {
        let inside = text[offset + 1..].trim_start();
        let Some(node) = inside.strip_prefix(';') else { return starts_root(inside) };
        let node = node.trim_start();
        let rest = node.trim_start_matches(|it: char| it.is_ascii_alphanumeric());
        rest.is_empty()
            || rest.trim_start().starts_with('[')
            || node.starts_with([';', '('])
            // Accept the empty tree `(;)` only at the start; later it may be a smiley.
            || (node.starts_with(')') && text[..offset].trim_end().is_empty())
    })
}

/// Returns the offset of the first tree that starts like `(;FF[4]` or `(;GM[4]`. This stricter
/// check finds the next game after damage.
pub(crate) fn find_root(text: &str) -> Option<usize> {
    let mut starts = text.match_indices('(').map(|(offset, _)| offset);
    starts.find(|&offset| text.as_bytes()[offset..].first_chunk().is_some_and(is_root))
}

/// Returns whether the bytes are like `(;FF[4]` or `(;GM[4]`.
pub(super) fn is_root(start: &[u8; 7]) -> bool {
    let [b'(', b';', name @ .., b'0'..=b'9', b']'] = start else { return false };
    FORMAT_PROPERTIES.contains(&&name[..])
}

/// Returns whether text starts as only SGF does: with a move, or with a property of two capitals.
fn starts_root(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]) || starts_move(text.as_bytes())
}

fn starts_move(bytes: &[u8]) -> bool {
    matches!(bytes, [b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']', ..])
}

/// Returns the offset of the first SGF move in text that is outside any tree.
pub(super) fn find_move(text: &str) -> Option<usize> {
    text.as_bytes().windows(5).position(starts_move)
}

/// Returns whether the text starts with a game rather than a variation, beyond doubt.
pub(super) fn certainly_starts_game(text: &str) -> bool {
    let skip_space = |offset: usize| text.len() - text[offset..].trim_start().len();
    first_property(text.as_bytes(), skip_space).is_some_and(|it| FORMAT_PROPERTIES.contains(&it))
}

/// Returns whether undecoded bytes seem to start with a game rather than a variation.
pub(super) fn probably_starts_game(bytes: &[u8]) -> bool {
    let skip_space = |offset: usize| bytes.len() - bytes[offset..].trim_ascii_start().len();
    first_property(bytes, skip_space)
        .is_some_and(|it| FORMAT_PROPERTIES.contains(&it) || OTHER_ROOT_PROPERTIES.contains(&it))
}

/// Returns the three bytes after an opening `(;`, such as `FF[`. `skip_space` returns the first
/// offset from a given one that is not white space.
fn first_property(bytes: &[u8], skip_space: impl Fn(usize) -> usize) -> Option<&[u8]> {
    let after = |mark, offset| (bytes.get(offset) == Some(&mark)).then(|| skip_space(offset + 1));
    let name = after(b';', after(b'(', 0)?)?;
    bytes.get(name..name + 3)
}
