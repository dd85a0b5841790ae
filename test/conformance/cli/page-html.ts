import { ROUTE_PREFIX } from '../page/protocol';

/**
 * The page that a browser opens. Its own script is in old syntax, so that a browser too old for the library can say so.
 * The status line is fixed in a corner, to leave the top left to the scenes.
 */
export function pageHtml(kitUrl: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Diptych conformance</title>
<link rel="icon" href="data:,">
<body style="margin: 0">
<p role="status" style="position: fixed; bottom: 0; margin: 16px; font-family: sans-serif">Loading the suite.</p>
<script>
  var line = document.querySelector('p');
  import(${JSON.stringify(kitUrl)}).then(function (kit) {
    return kit.workForCommand(line);
  }).catch(function (error) {
    line.textContent = 'The suite does not load in this browser. ' + error;
    return fetch('${ROUTE_PREFIX}fail', { method: 'POST', body: JSON.stringify(navigator.userAgent + ': ' + error) });
  });
</script>
</html>
`;
}
