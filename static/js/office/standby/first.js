// A new install's page for becoming a standby.

import { byId, fill } from "../../lib/ui/dom.js";
import { form } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";
import { follow, serverAndCode } from "./joining.js";

fill(byId("main"), form({ controls: serverAndCode(), submit: _("Follow that server"), run: follow }));
