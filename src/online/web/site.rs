//! Where phones are sent: the addresses to pick from, and the one that is picked.

use std::{
    net::SocketAddr,
    sync::{Mutex, MutexGuard, PoisonError},
};

use axum::http::Uri;

use super::{
    address::{self, Candidate},
    error::Error,
    pages,
};
use crate::online::{hall::Code, store::Setting};

pub struct Site {
    bound: SocketAddr,
    public_urls: Vec<String>,
    /// The path of the first public URL, such as `/race`.
    prefix: Option<String>,
    remembered: Setting,
    choice: Mutex<Choice>,
}

struct Choice {
    /// Likeliest first.
    candidates: Vec<Candidate>,
    /// It counts only while it is a candidate, since the laptop may be in another room by now.
    picked: Option<String>,
}

impl Site {
    pub fn new(bound: SocketAddr, public_urls: Vec<String>, remembered: Setting) -> Self {
        let path = public_urls.first().and_then(|url| Some(url.parse::<Uri>().ok()?.path().to_owned()));
        let prefix = path.filter(|path| !pages::is_taken(path));
        let choice = Mutex::new(Choice { candidates: Vec::new(), picked: remembered.get() });
        let site = Self { bound, public_urls, prefix, remembered, choice };
        site.look_around();
        site
    }

    /// Reads the interfaces again, as the laptop may have changed networks. Returns whether they have changed.
    pub fn look_around(&self) -> bool {
        let mut choice = self.choice();
        let found = match address::on_the_network(self.bound) {
            Err(_) if !choice.candidates.is_empty() => return false,
            found => found.unwrap_or_default(),
        };
        let given = self.public_urls.iter().map(|url| Candidate { url: url.clone(), source: "--public-url".into() });
        let candidates: Vec<_> = given.chain(found).collect();
        std::mem::replace(&mut choice.candidates, candidates) != choice.candidates
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        self.choice().candidates.clone()
    }

    pub fn address(&self) -> Option<String> {
        let Choice { candidates, picked } = &*self.choice();
        let picked = candidates.iter().find(|candidate| Some(&candidate.url) == picked.as_ref());
        picked.or(candidates.first()).map(|candidate| candidate.url.clone())
    }

    pub fn pick(&self, url: String) -> Result<(), Error> {
        let mut choice = self.choice();
        choice.candidates.iter().find(|candidate| candidate.url == url).ok_or(Error::NoSuchAddress)?;
        // On a full disk the pick still holds until the server stops.
        let _ = self.remembered.set(&url);
        choice.picked = Some(url);
        Ok(())
    }

    pub fn join_url(&self, code: Code) -> Option<String> {
        self.address().map(|base| format!("{base}/?race={code}"))
    }

    pub fn prefix(&self) -> Option<&str> {
        self.prefix.as_deref()
    }

    /// Makes `/race/screen` mean `/screen`, so that it does not matter whether a proxy has done so already.
    pub fn drop_prefix(&self, uri: &mut Uri) {
        let rest = self.prefix().and_then(|prefix| uri.path_and_query()?.as_str().strip_prefix(prefix));
        let rest = rest.filter(|rest| rest.is_empty() || rest.starts_with(['/', '?']));
        if let Some(local) = rest.and_then(|rest| format!("/{}", rest.trim_start_matches('/')).parse().ok()) {
            *uri = local;
        }
    }

    fn choice(&self) -> MutexGuard<'_, Choice> {
        self.choice.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
