// The live book's page. It runs before the book's own script, and so sees the page as it was served.

import { listDrafts, onRewritten, resume } from "./editor.js";
import { follow } from "./follow.js";

follow(onRewritten);
listDrafts();
resume();
