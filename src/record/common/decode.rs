//! Chooses a file's character encoding and decodes the file to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::lines::normalize_line_ends;
use crate::record::model::{Overrides, ReadError, Remark};

/// The maximum number of bytes given to the encoding detector. More would only slow it down.
const SAMPLE_BYTES: usize = 1 << 20;
/// The number of ASCII bytes that the detector gets on each side of non-ASCII text. Other ASCII
/// tells it nothing.
const CONTEXT_BYTES: usize = 8;

/// The decoded text of a file.
pub(crate) struct Decoded {
    /// The text, with `\n` alone as the line ending.
    pub text: String,
    /// The encoding, if it was guessed or only declared by the file, and so may be wrong.
    pub uncertain_encoding: Option<&'static Encoding>,
    /// Whether an error in the text may be due to a wrong encoding.
    may_be_garbled: bool,
    /// What to tell the user about the encoding.
    pub remark: Option<Remark>,
}

impl Decoded {
    /// Marks an error in this text as possibly due to the encoding, if that is plausible, so that
    /// the message can suggest `--encoding`.
    pub fn with_encoding_hint(&self, error: ReadError) -> ReadError {
        ReadError { doubts_encoding: self.may_be_garbled, ..error }
    }

    pub(crate) fn whole(&self) -> Text<'_> {
        Text { text: &self.text, uncertain_encoding: self.uncertain_encoding }
    }
}

/// A slice of decoded text, with the file's encoding if that may be wrong.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub text: &'a str,
    pub uncertain_encoding: Option<&'static Encoding>,
}

/// The encoding chosen for a file.
pub(crate) struct Charset {
    pub encoding: &'static Encoding,
    is_certain: bool,
    /// Whether the file declares several encodings, or wrongly declares UTF-8.
    pub has_mixed_encodings: bool,
    pub remark: Option<Remark>,
}

impl Charset {
    /// Decodes bytes in this encoding.
    pub fn decode(&self, bytes: &[u8]) -> Decoded {
        self.decoded(normalize_line_ends(&self.encoding.decode_with_bom_removal(bytes).0))
    }

    /// Wraps text that has already been decoded in this encoding.
    pub fn decoded(&self, text: String) -> Decoded {
        Decoded {
            uncertain_encoding: (!self.is_certain).then_some(self.encoding),
            may_be_garbled: !self.is_certain || self.remark.is_some() || text.contains('\0'),
            remark: self.remark.clone(),
            text,
        }
    }
}

/// Decodes a whole file in the encoding that [`choose`] picks.
pub(crate) fn decode(bytes: &[u8], given: Overrides) -> Decoded {
    choose(|| [bytes], given).decode(bytes)
}

/// Chooses a file's encoding. The first of these that applies decides: the encoding in `given`, a
/// byte-order mark, valid UTF-8, the file's own declaration, and the detector's guess.
///
/// Each call of `parts` must return the whole file from its start.
pub(crate) fn choose<Parts: IntoIterator<Item: AsRef<[u8]>>>(
    parts: impl Fn() -> Parts,
    given: Overrides,
) -> Charset {
    let named = |encoding: &'static Encoding, is_certain| {
        let remark = (!is_valid(parts(), encoding)).then(|| Remark::Undecodable(encoding.name()));
        Charset { encoding, is_certain, has_mixed_encodings: false, remark }
    };
    let marked = || Some(Encoding::for_bom(parts().into_iter().next()?.as_ref())?.0);
    if let Some(encoding) = given.encoding.or_else(marked) {
        return named(encoding, true);
    }
    if is_valid(parts(), UTF_8) {
        return Charset {
            encoding: UTF_8,
            is_certain: true,
            has_mixed_encodings: false,
            remark: None,
        };
    }
    match declared(parts())[..] {
        // Real files declare `CA[UTF-8]` but use another encoding, and the games of a collection
        // may declare different encodings. In both cases, guess.
        [encoding] if encoding != UTF_8 => named(encoding, false),
        ref labels => {
            let encoding = guessed(parts(), given.country);
            let remark = Some(Remark::Guessed(encoding.name()));
            Charset { encoding, is_certain: false, has_mixed_encodings: !labels.is_empty(), remark }
        }
    }
}

/// Returns whether all the bytes are valid in `encoding`.
pub(crate) fn is_valid(
    parts: impl IntoIterator<Item: AsRef<[u8]>>,
    encoding: &'static Encoding,
) -> bool {
    let (mut decoder, mut scratch) = (encoding.new_decoder_without_bom_handling(), [0; 4096]);
    let mut feed = |mut bytes: &[u8], is_last| loop {
        match decoder.decode_to_utf8_without_replacement(bytes, &mut scratch, is_last) {
            (DecoderResult::OutputFull, read, _) => bytes = &bytes[read..],
            (result, ..) => return result == DecoderResult::InputEmpty,
        }
    };
    parts.into_iter().all(|part| feed(part.as_ref(), false)) && feed(&[], true)
}

/// Returns the distinct encodings named by an XML declaration or by SGF's `CA` properties.
pub(crate) fn declared(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<&'static Encoding> {
    let mut found = Vec::new();
    for part in parts {
        let bytes = part.as_ref();
        let declaration =
            bytes.split(|&it| it == b'>').next().filter(|it| after(it, b"<?xml").next().is_some());
        for rest in after(declaration.unwrap_or_default(), b"encoding").chain(after(bytes, b"CA["))
        {
            let mut words = rest.split(|byte| b"= \"']".contains(byte)).take(5);
            let label = words.find(|word| !word.is_empty()).and_then(Encoding::for_label);
            found.extend(label.filter(|it| it.is_ascii_compatible() && !found.contains(it)));
        }
    }
    found
}

/// Returns the few bytes that follow each occurrence of `key`, ignoring ASCII case.
fn after<'a>(bytes: &'a [u8], key: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    let starts = bytes.windows(key.len()).enumerate().filter(|it| it.1.eq_ignore_ascii_case(key));
    starts.map(|(start, _)| &bytes[start + key.len()..bytes.len().min(start + 64)])
}

/// Guesses the encoding from a sample of the file, favouring those usual in `country`.
fn guessed(
    parts: impl IntoIterator<Item: AsRef<[u8]>>,
    country: Option<&str>,
) -> &'static Encoding {
    let (mut parts, mut sample) = (parts.into_iter(), Vec::new());
    while sample.len() < SAMPLE_BYTES
        && let Some(part) = parts.next()
    {
        for run in part.as_ref().chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
            if run[0].is_ascii() && run.len() > 2 * CONTEXT_BYTES {
                sample.extend_from_slice(&run[..CONTEXT_BYTES]);
                sample.extend_from_slice(&run[run.len() - CONTEXT_BYTES..]);
            } else {
                sample.extend_from_slice(run);
            }
        }
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The sample, or a truncated file, may end inside a character, so do not signal the end.
    detector.feed(&sample[..sample.len().min(SAMPLE_BYTES)], false);
    detector.guess(country.map(str::as_bytes), Utf8Detection::Allow)
}
