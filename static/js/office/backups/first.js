// A new install's page for starting from a backup.

import { byId, fill } from "../../lib/ui/dom.js";
import { restoring } from "./restore.js";

fill(byId("main"), restoring().element);
