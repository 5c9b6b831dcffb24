//! An order of functions that compresses well: gzip finds a repeat only a little way back.

use std::collections::HashMap;

/// How many bytes make a repeat, and how far back one counts.
const PHRASE: usize = 5;
const WINDOW: usize = 6000;

/// The indices of `bodies`. Each is the one that has most in common with the last ones, for its length.
pub fn alike_together(bodies: &[&[u8]]) -> Vec<usize> {
    let mut holders: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (index, body) in bodies.iter().enumerate() {
        body.windows(PHRASE).for_each(|phrase| holders.entry(phrase).or_default().push(index));
    }
    holders.values_mut().for_each(Vec::dedup);
    // Each body's distinct phrases, and a few more, so that a tiny one does not win by chance.
    let mut phrases = vec![8; bodies.len()];
    holders.values().flatten().for_each(|&holder| phrases[holder] += 1);

    // How often each phrase is in the window, and how much of each body is.
    let (mut seen, mut shared) = (HashMap::new(), vec![0; bodies.len()]);
    let mut count = |shared: &mut [i64], index: usize, change: i64| {
        for phrase in bodies[index].windows(PHRASE) {
            let times = seen.entry(phrase).or_insert(0);
            if *times == 0 || *times + change == 0 {
                // A rare phrase is less likely to be met again.
                let weight = (1e6 / (holders[phrase].len() as f64).sqrt()) as i64;
                holders[phrase].iter().for_each(|&holder| shared[holder] += change * weight);
            }
            *times += change;
        }
    };
    let (mut left, mut order) = ((0..bodies.len()).collect::<Vec<_>>(), Vec::new());
    let (mut oldest, mut length) = (0, 0);
    while let Some(best) = (0..left.len()).max_by_key(|&at| shared[left[at]] / phrases[left[at]]) {
        let next = left.remove(best);
        order.push(next);
        count(&mut shared, next, 1);
        length += bodies[next].len();
        while length > WINDOW && order[oldest] != next {
            count(&mut shared, order[oldest], -1);
            (oldest, length) = (oldest + 1, length - bodies[order[oldest]].len());
        }
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_body_is_placed_once_and_beside_its_like() {
        let order =
            super::alike_together(&[b"the first kind", b"another sort", b"", b"the first kin", b"another sorb"]);
        let place = |index| order.iter().position(|&own| own == index).unwrap();
        assert_eq!((order.len(), place(0).abs_diff(place(3)), place(1).abs_diff(place(4))), (5, 1, 1));
        assert!(order.contains(&2));
    }
}
