//! Sorting short lists. Each use of the standard sorts adds kilobytes to the wasm.

/// Sorts in place, and keeps the order of items of which neither goes `before` the other.
pub(crate) fn by<T>(items: &mut [T], before: impl Fn(&T, &T) -> bool) {
    for mut at in 1..items.len() {
        while at > 0 && before(&items[at], &items[at - 1]) {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}
