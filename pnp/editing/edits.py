"""An edit's operations, each handed to the module that knows its file."""

from pnp.editing.cards import edit_list
from pnp.editing.components import configure
from pnp.editing.draft import Draft
from pnp.editing.elements import perform
from pnp.editing.operations import Configure, Edit, ListOperation
from pnp.editing.own_template import OwnTemplate
from pnp.editing.refusal import Refused

MOST_OPERATIONS = 200


def draft_edit(edit: Edit, draft: Draft) -> None:
    """Raises Refused, or PnpError where the edit would make a template unreadable."""
    if len(edit.operations) > MOST_OPERATIONS:
        raise Refused("limit", f"this is over the limit of {MOST_OPERATIONS} changes in one step", "select fewer")
    template = None
    for operation in edit.operations:
        if isinstance(operation, Configure):
            configure(draft, operation)
        elif edit.target and not isinstance(operation, ListOperation):
            perform(template := template or OwnTemplate(draft, edit.target), operation)
        elif not isinstance(operation, ListOperation):
            raise Refused("bad-request", "a change to a template needs a target")
    if template:
        template.finish()
    edit_list(draft, [operation for operation in edit.operations if isinstance(operation, ListOperation)])
