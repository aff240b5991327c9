//! One copy of each distinct value for the life of the process, so that equality is a pointer comparison.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Mutex;

use hashbrown::HashTable;

/// Separate locks keep threads that parse different chunks out of each other's way.
const SHARDS: usize = 16;

pub(crate) struct Interner<T: 'static>([Mutex<Shard<T>>; SHARDS]);

/// Each value with its hash, so that growing the table never reads a large constant again.
type Shard<T> = HashTable<(u64, Interned<T>)>;

/// A value's unique copy. It compares and hashes by address.
pub(crate) struct Interned<T: 'static>(pub(crate) &'static T);

impl<T> Interner<T> {
    pub(crate) const fn new() -> Self {
        Interner([const { Mutex::new(HashTable::new()) }; SHARDS])
    }

    /// The stored value that `matches` `key`, made from `key` if there is none yet.
    pub(crate) fn intern<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> Interned<T> {
        let hash = foldhash::fast::FixedState::default().hash_one(&key);
        let mut shard = self.0[(hash >> 32) as usize % SHARDS].lock().expect("interning does not panic");
        if let Some(&(_, found)) = shard.find(hash, |(other, stored)| *other == hash && matches(&key, stored.0)) {
            return found;
        }
        let made = Interned(&*Box::leak(Box::new(make(key))));
        shard.insert_unique(hash, (hash, made), |&(hash, _)| hash);
        made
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
