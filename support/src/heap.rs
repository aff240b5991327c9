//! Tuning the C allocator for a program that builds one large structure.

/// By default each thread's heap grows by 128 KiB a system call, and those calls make the threads wait for each other.
/// Memory that is reserved and never touched costs nothing.
pub fn grow_heap_in_large_steps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes any value, and no other thread runs yet.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, 16 << 20);
    }
}
