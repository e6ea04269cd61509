//! Gives the system back the memory of tables that have gone. glibc would keep most of it for later ones.

use std::sync::Arc;
use std::time::Duration;

use crate::tables::Tables;

/// That holds the other tables up for a moment, so it is done only when half of them have gone.
pub async fn give_back_as_tables_go(tables: Arc<Tables>) {
    let mut most = 0;
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let live = tables.live();
        most = live.max(most);
        if most > 0 && live <= most / 2 {
            most = live;
            tokio::task::spawn_blocking(give_back);
        }
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
fn give_back() {
    // SAFETY: it takes no pointer, touches no memory that is in use, and may be called from any thread.
    unsafe { libc::malloc_trim(0) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn give_back() {}
