//! Finding every rule's signatures in one pass.
//!
//! Text and signatures are squashed alike. An automaton finds the longest piece of each signature, and the other
//! pieces are looked for beside it.

use std::sync::LazyLock;

use daachorse::DoubleArrayAhoCorasick;

use crate::{
    read::{Span, events::Log},
    rules::{SIGNATURES, Signature, squash::squash},
};

/// The most bytes that a `*` stands for.
const GAP: usize = 200;
/// The automaton knows so many bytes at the end of a longest piece, which keeps it small.
const KEY: usize = 10;
/// How often a signature is tried where its longest piece stands: at the failure, and then in the whole text.
const TRIES: usize = 1000;
/// The bytes of text between two entries of [`Squashed::lengths`].
const STRIDE: usize = 64;

/// The first place where a signature matches: at the failure, else outside a successful run of configure, else anywhere.
#[derive(Debug, Clone)]
pub(super) struct Hit {
    pub span: Span,
    /// What each `*` stood for.
    pub gaps: Vec<Span>,
    /// Whether configure went on from there to a successful end.
    pub is_passed: bool,
}

/// By the index of the signature.
pub(super) struct Hits(Vec<Option<Hit>>);

static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| SIGNATURES.iter().map(Pattern::new).collect());
static KEYS: LazyLock<DoubleArrayAhoCorasick<usize>> = LazyLock::new(|| {
    let keys = PATTERNS.iter().map(|pattern| pattern.longest().rchunks(KEY).next().unwrap_or_default());
    DoubleArrayAhoCorasick::new(keys).expect("the build checked that each signature has a piece")
});

impl Hits {
    /// `successes` are the outputs of the runs of configure that ended well.
    pub fn find(text: &str, log: &Log<'_>, successes: &[Span]) -> Self {
        let squashed = Squashed::new(text);
        let mut hits: Vec<Option<Hit>> = vec![None; SIGNATURES.len()];
        let failure = log.failure.as_ref().map(|failure| squashed.part(&failure.scope));
        for part in failure.into_iter().chain(std::iter::once(0..squashed.bytes.len())) {
            let mut tries = vec![0; SIGNATURES.len()];
            for key in KEYS.find_overlapping_iter(&squashed.bytes[part.clone()]) {
                let (number, end) = (key.value(), part.start + key.end());
                let (pattern, known) = (&PATTERNS[number], &mut hits[number]);
                let is_open = tries[number] < TRIES && known.as_ref().is_none_or(|hit| hit.is_passed);
                if !is_open || !squashed.bytes[..end].ends_with(pattern.longest()) {
                    continue;
                }
                tries[number] += 1;
                if let Some(mut hit) = pattern.hit(&squashed, log, end - pattern.longest().len()..end) {
                    hit.is_passed = successes.iter().any(|success| success.contains(&hit.span.start));
                    if known.is_none() || !hit.is_passed {
                        *known = Some(hit);
                    }
                }
            }
        }
        Self(hits)
    }

    pub fn get(&self, signature: u16) -> Option<&Hit> {
        self.0[usize::from(signature)].as_ref()
    }
}

struct Pattern {
    signature: Signature,
    /// The squashed text between the stars.
    pieces: Vec<Vec<u8>>,
    /// The index of the longest piece.
    anchor: usize,
}

impl Pattern {
    fn new(&signature: &Signature) -> Self {
        let squashed = |piece: &str| piece.bytes().map(squashed_byte).filter(|&byte| byte != 0).collect();
        let pieces: Vec<Vec<u8>> =
            signature.split('*').filter(|piece| !piece.trim().is_empty()).map(squashed).collect();
        let anchor = (0..pieces.len()).max_by_key(|&piece| pieces[piece].len()).unwrap_or_default();
        Self { signature, pieces, anchor }
    }

    fn longest(&self) -> &[u8] {
        &self.pieces[self.anchor]
    }

    /// The match around its longest piece. Each piece is the nearest to its neighbour, so the work is bounded.
    fn hit(&self, squashed: &Squashed<'_>, log: &Log<'_>, Span { mut start, mut end }: Span) -> Option<Hit> {
        let bytes = &squashed.bytes[..];
        let mut gaps = Vec::new();
        for piece in self.pieces[..self.anchor].iter().rev() {
            let from = start.saturating_sub(GAP + piece.len());
            let near = &bytes[from..start];
            let found = from + memchr::memrchr_iter(*piece.first()?, near).find(|&at| near[at..].starts_with(piece))?;
            gaps.insert(0, found + piece.len()..start);
            start = found;
        }
        for piece in &self.pieces[self.anchor + 1..] {
            let near = &bytes[end..bytes.len().min(end + GAP + piece.len())];
            let found = end + memchr::memchr_iter(*piece.first()?, near).find(|&at| near[at..].starts_with(piece))?;
            gaps.push(end..found);
            end = found + piece.len();
        }
        let span = squashed.origin(start..end);
        let (text, is_digit) = (squashed.text, |c: char| c.is_ascii_digit());
        // `0 of 1` is not found in `0 of 16`.
        let runs_on = self.signature.ends_with(is_digit) && text[span.end..].starts_with(is_digit);
        if runs_on || log.is_muted(span.start) || !keeps_case(self.signature, &text[span.clone()]) {
            return None;
        }
        let gaps: Vec<_> = gaps.into_iter().map(|gap| squashed.origin(gap)).collect();
        let stays_within = |gap: &Span| {
            // With the characters on either side, so that a gap of only a line's end counts.
            let before = text[..gap.start].trim_end_matches(|c| squash(c).is_none()).len().saturating_sub(1);
            let after = text.len() - text[gap.end..].trim_start_matches(|c| squash(c).is_none()).len();
            log.is_one_message(text, &(text.floor_char_boundary(before)..text.ceil_char_boundary(after + 1)))
        };
        (self.signature.contains("**") || gaps.iter().all(stays_within)).then_some(Hit { span, gaps, is_passed: false })
    }
}

/// Letter case tells a compiler's options apart (`-l` and `-L`, `-v` and `-V`) and the libraries after `-l`. Elsewhere
/// it means nothing, nor does it in a text that is all in capitals.
fn keeps_case(signature: &str, matched: &str) -> bool {
    let options = signature
        .split([' ', '*'])
        .filter(|word| word.starts_with('-') && word[1..].starts_with(|c: char| c.is_ascii_alphabetic()));
    let mut meaningful = options.map(|option| if option.starts_with("-l") { option } else { &option[..2] });
    let unwrapped = || matched.chars().filter(|&c| squash(c).is_some()).collect::<String>();
    meaningful.all(|part| matched.contains(part) || unwrapped().contains(part)) || !matched.contains(char::is_lowercase)
}

/// What a byte counts as; 0 for nothing. Signatures are in ASCII, and around a name other bytes are quotes.
fn squashed_byte(byte: u8) -> u8 {
    squash(char::from(byte)).filter(char::is_ascii).map_or(0, |c| c as u8)
}

struct Squashed<'a> {
    text: &'a str,
    bytes: Vec<u8>,
    /// How long `bytes` was at each multiple of `STRIDE` in the text.
    lengths: Vec<u32>,
    /// [`squashed_byte`] of each byte.
    table: [u8; 256],
}

impl<'a> Squashed<'a> {
    fn new(text: &'a str) -> Self {
        let table = std::array::from_fn(|byte| squashed_byte(byte as u8));
        let (mut bytes, mut lengths, mut length) = (vec![0; text.len()], Vec::new(), 0);
        for chunk in text.as_bytes().chunks(STRIDE) {
            lengths.push(length as u32);
            for &byte in chunk {
                let kept = table[usize::from(byte)];
                bytes[length] = kept;
                length += usize::from(kept != 0);
            }
        }
        bytes.truncate(length);
        Self { text, bytes, lengths, table }
    }

    /// The bytes that a span of the text became, and a few on either side.
    fn part(&self, span: &Span) -> Span {
        let at = |chunk: usize| self.lengths.get(chunk).map_or(self.bytes.len(), |&length| length as usize);
        at(span.start / STRIDE)..at(span.end / STRIDE + 1)
    }

    fn origin(&self, span: Span) -> Span {
        let back = |at: usize| {
            let chunk = self.lengths.partition_point(|&length| length as usize <= at) - 1;
            let mut kept =
                (chunk * STRIDE..self.text.len()).filter(|&at| self.table[usize::from(self.text.as_bytes()[at])] != 0);
            kept.nth(at - self.lengths[chunk] as usize).unwrap_or(self.text.len())
        };
        let start = back(span.start);
        start..if span.is_empty() { start } else { back(span.end - 1) + 1 }
    }
}
