// Who may log in, and the tokens that programs use.

import { get, post } from "../../lib/net/api.js";
import { agreed, ask, confirm, dialog } from "../../lib/ui/dialogs.js";
import { button, facts, h, input, table } from "../../lib/ui/dom.js";
import { changedIn, filledWith } from "../../lib/ui/forms.js";
import { _, dayAndTime } from "../../lib/words.js";
import { card, folding, nothing, save, show } from "../shared/parts.js";

/** @type {Record<string, string>} */
const ROLES = { floor: _("Floor"), cashier: _("Cashier"), director: _("Director") };
/** @type {Control[]} */
const WHO = [
  { name: "name", label: _("Name"), required: true },
  { name: "role", label: _("Role"), kind: "choice", choices: Object.entries(ROLES) },
];

/** @param {Partial<api.MemberView>} member */
function edit(member) {
  /** @type {Control[]} */
  const controls = [
    ...WHO,
    {
      name: "password",
      label: _("Password"),
      kind: "password",
      required: !member.id,
      hint: member.id ? _("Blank: it stays.") : _("At least 8 characters."),
    },
    { name: "active", label: _("May log in"), kind: "bool", value: true },
  ];
  ask(
    member.name ?? _("New member of staff"),
    { controls: filledWith(controls, member), submit: _("Save") },
    (values) => store(member, values),
  );
}

/** @param {Partial<api.MemberView>} member @param {Json} values */
async function store(member, values) {
  const body = { staff: member.id, ...values, only: changedIn(member, values) };
  if (member.name === facts.me && (!values.active || values.role !== member.role)) {
    const text = _("You will lose this page at once, and only another director can give it back to you.");
    await agreed(_("Stop being a director"), text, _("Give it up"));
    await post("/staff/save", body);
    return location.assign("/");
  }
  if (member.active && !values.active) {
    const text = _("They are logged out at once, on every device. What they did stays in the logs.");
    await agreed(_("Shut %(name)s out", member), text, _("Shut out"));
  }
  await save("/staff/save", body);
  if (member.name === facts.me) facts.me = values.name;
}

const newToken = () =>
  ask(_("New token"), { controls: WHO, submit: _("Create") }, async (values) => {
    const { secret } = await save("/tokens/create", values);
    // The server sends a secret only once, so the reply to a retry has none.
    if (!secret) throw new Error(_("The token was made, but was lost on its way here. Revoke it, and make another."));
    dialog(_("Copy it now"), () => [
      input({ value: secret, readonly: true, "aria-label": _("Token") }),
      nothing(_("It is not shown again.")),
    ]);
  });

/** @param {api.TokenView} token */
const revoke = (token) =>
  confirm(
    _("Revoke %(name)s", token),
    _("Programs that use it stop working at once. It cannot be brought back."),
    _("Revoke"),
    () => save("/tokens/revoke", { token: token.id }, _("Revoked.")),
  );

show(async () => {
  const { staff, tokens } = await get("/staff");
  const members = staff.map((m) => [
    h(m.active ? "span" : "s", m.name),
    ROLES[m.role],
    h(
      ".row",
      button(_("Edit…"), () => edit(m)),
    ),
  ]);
  const programs = tokens.map((t) => [
    t.name,
    ROLES[t.role],
    dayAndTime(t.created_at),
    h(
      ".row",
      button(_("Revoke…"), () => revoke(t)),
    ),
  ]);
  return h(
    ".columns",
    card(
      [_("Staff"), button(_("Add…"), () => edit({}), "primary")],
      table([_("Name"), _("Role"), ""], members),
      nothing(
        _("The floor runs the tables and the clock. A cashier takes and pays money. A director does everything."),
      ),
    ),
    card(
      [_("API tokens"), button(_("New token…"), newToken)],
      programs.length
        ? folding([_("Name"), _("Role"), _("Made"), ""], programs)
        : nothing(_("Only other programs need one.")),
    ),
  );
});
