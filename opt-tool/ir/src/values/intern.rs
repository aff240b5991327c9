//! One copy of each distinct value for the life of the process, so that equality is a pointer comparison.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Mutex;
use std::thread::LocalKey;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Separate locks keep threads that parse different chunks out of each other's way.
const SHARDS: usize = 16;

pub(crate) struct Interner<T: 'static> {
    shards: [Locked<T>; SHARDS],
    /// What this thread asked for lately, by hash. Most requests are repeats, and these need no lock.
    recent: &'static LocalKey<Recent<T>>,
}

pub(crate) const RECENT: usize = 256;
pub(crate) type Recent<T> = [Cell<Option<(u64, Interned<T>)>>; RECENT];

/// Declares the one interner of a type.
macro_rules! interner {
    ($name:ident: $ty:ty) => {
        static $name: super::intern::Interner<$ty> = {
            use super::intern::{Interner, RECENT, Recent};
    thread_local!(static OWN: Recent<$ty> = const { [const { std::cell::Cell::new(None) }; RECENT] });
            Interner::new(&OWN)
        };
    };
}
pub(crate) use interner;

/// On a cache line of its own, or taking one lock would slow the threads that take its neighbours.
#[repr(align(64))]
struct Locked<T: 'static>(Mutex<Shard<T>>);

/// Each value with its hash, so that growing the table never reads a large constant again.
type Shard<T> = HashTable<(u64, Interned<T>)>;

/// A value's unique copy. It compares and hashes by address.
pub(crate) struct Interned<T: 'static>(pub(crate) &'static T);

impl<T> Interner<T> {
    pub(crate) const fn new(recent: &'static LocalKey<Recent<T>>) -> Self {
        Interner { shards: [const { Locked(Mutex::new(HashTable::new())) }; SHARDS], recent }
    }

    /// The stored value that `matches` `key`, made from `key` if there is none yet.
    pub(crate) fn intern<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> Interned<T> {
        let hash = foldhash::fast::FixedState::default().hash_one(&key);
        let is_match = |&(other, stored): &(u64, Interned<T>)| other == hash && matches(&key, stored.0);
        let slot = hash as usize % RECENT;
        if let Some((_, found)) = self.recent.with(|recent| recent[slot].get()).filter(is_match) {
            return found;
        }
        let mut shard = self.shards[(hash >> 32) as usize % SHARDS].0.lock().expect("interning does not panic");
        let entry = shard.entry(hash, is_match, |&(hash, _)| hash);
        match entry {
            // Only a repeat is worth a slot: the many names that occur once would push out those that recur.
            Entry::Occupied(entry) => {
                self.recent.with(|recent| recent[slot].set(Some(*entry.get())));
                entry.get().1
            }
            Entry::Vacant(entry) => entry.insert((hash, Interned(Box::leak(Box::new(make(key)))))).get().1,
        }
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}
