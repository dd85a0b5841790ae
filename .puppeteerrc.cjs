// An install must work on a closed network. scripts/install-browser.js fetches a browser only if there is none.
module.exports = { skipDownload: true };
