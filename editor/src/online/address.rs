//! Where a server is.

use std::fmt;

use chicane::Diagnostic;
use http::Uri;
use serde::{Deserialize, Serialize};

/// The address of a server's site, such as `https://example.org/races`, with no slash at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ServerAddress {
    is_secure: bool,
    /// With its port, if it has one.
    host: String,
    folder: String,
}

impl ServerAddress {
    /// Takes what people type or paste: a bare name, what the server printed, or any link to its page.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let refusal = || {
            Diagnostic::error("this is not the address of a server")
                .hint("write it as a browser shows it, such as `https://races.example.org`")
        };
        let text = text.trim();
        let whole = if text.contains("://") { text.to_owned() } else { format!("unsaid://{text}") };
        let uri: Uri = whole.parse().map_err(|_| refusal())?;
        let host = uri.authority().map(|host| host.as_str().to_lowercase()).ok_or_else(refusal)?;
        // What stands before an @ would make one server's address read like another's.
        if host.contains('@') || uri.host().is_none_or(str::is_empty) {
            return Err(refusal());
        }
        let is_secure = match uri.scheme_str().unwrap_or_default().to_lowercase().as_str() {
            "https" | "wss" => true,
            "http" | "ws" => false,
            // A server that is reached by its port has no proxy before it, and so no TLS.
            "unsaid" => uri.port_u16().is_none_or(|port| port == 443) && host != "localhost",
            _ => return Err(refusal()),
        };
        let folder = uri.path().trim_end_matches("index.html").trim_end_matches('/').to_owned();
        Ok(Self { is_secure, host, folder })
    }

    pub fn socket(&self) -> String {
        let scheme = if self.is_secure { "wss" } else { "ws" };
        format!("{scheme}://{}{}{}", self.host, self.folder, chicane_protocol::SOCKET_PATH)
    }

    /// What to call it in a sentence.
    pub fn name(&self) -> &str {
        &self.host
    }

    /// Whether the address means "this computer" wherever it is typed, so that a link to it leads friends nowhere.
    pub fn is_only_here(&self) -> bool {
        let name = self.host.rsplit_once(':').filter(|_| !self.host.ends_with(']'));
        let name = name.map_or(self.host.as_str(), |(name, _port)| name);
        ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"].contains(&name)
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}{}", if self.is_secure { "https" } else { "http" }, self.host, self.folder)
    }
}

impl TryFrom<String> for ServerAddress {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self, Diagnostic> {
        Self::parse(&text)
    }
}

impl From<ServerAddress> for String {
    fn from(address: ServerAddress) -> Self {
        address.to_string()
    }
}
