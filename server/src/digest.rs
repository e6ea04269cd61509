//! What is kept in place of a token, so that a copy of the database lets nobody in.

use chicane_protocol::Token;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// A token has 128 random bits, so it needs neither a salt nor a slow hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(pub String);

impl Digest {
    pub fn of(token: Token) -> Self {
        Self(hash("stored", token).iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

/// The invitation follows from the host's key, so that asking twice opens one table. The key does not follow from it.
pub fn invitation_of(host: Token) -> Token {
    let bytes = hash("invitation", host);
    Token::from_bytes(std::array::from_fn(|index| bytes[index]))
}

fn hash(purpose: &str, token: Token) -> [u8; 32] {
    Sha256::new().chain_update(purpose).chain_update(token.bytes()).finalize().into()
}
