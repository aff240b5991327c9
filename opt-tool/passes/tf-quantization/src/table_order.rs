//! The order in which LLVM's hash table of strings lists its keys, which shows in what TensorFlow prints.

use twox_hash::XxHash3_64;

/// Distinct `keys`, given in the order of their insertion.
pub fn table_order(keys: Vec<&str>) -> Vec<&str> {
    let mut slots = vec![None; 16];
    for (key, count) in keys.into_iter().zip(1..) {
        insert(&mut slots, key);
        if count * 4 > slots.len() * 3 {
            let larger = vec![None; slots.len() * 2];
            std::mem::replace(&mut slots, larger).into_iter().flatten().for_each(|key| insert(&mut slots, key));
        }
    }
    slots.into_iter().flatten().collect()
}

/// Each step past a taken slot is one longer than the last.
fn insert<'a>(slots: &mut [Option<&'a str>], key: &'a str) {
    let (mut at, mut step) = (XxHash3_64::oneshot(key.as_bytes()) as usize % slots.len(), 0);
    while slots[at].is_some() {
        step += 1;
        at = (at + step) % slots.len();
    }
    slots[at] = Some(key);
}

#[test]
fn colliding_keys_are_listed_as_tensorflow_does() {
    let keys = vec!["a", "b", "c", "out", "logits", "Identity", "StatefulPartitionedCall", "y0", "zeta", "q1"];
    assert_eq!(table_order(keys).join(" "), "b logits q1 out StatefulPartitionedCall c y0 Identity zeta a");
}
