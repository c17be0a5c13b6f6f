// The button in the menu by which a member of staff chooses their own language.

import { chooseOwnLanguage } from "../../lib/languages.js";
import { byId } from "../../lib/ui/dom.js";

byId("own-language").addEventListener("click", chooseOwnLanguage);
