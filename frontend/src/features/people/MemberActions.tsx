import { useState } from "react";
import { call, type Schemas } from "@/api/client";
import { useAction } from "@/api/hooks";
import { useProject, useUser } from "@/api/scope";
import { ActionButton } from "@/ui/ActionButton";
import { CheckboxGroup } from "@/ui/Choices";
import { DialogButton, FormDialog } from "@/ui/FormDialog";
import { IssuedLink, ROLES } from "@/ui/research/InviteButton";

const MEMBER = "/api/v1/projects/{project_id}/members/{user_id}/";

interface Props {
  member: Schemas["Member"];
  path: { project_id: number; user_id: number };
  onClose: () => void;
}

export function MemberActions({ member }: Pick<Props, "member">) {
  const path = { project_id: useProject().id, user_id: member.id };
  const other = useUser().id !== member.id;
  const [link, setLink] = useState<Schemas["IssuedLink"]>();
  const about = { member, path };
  return (
    <>
      <DialogButton size="small" dialog={(close) => <Roles {...about} onClose={close} />}>
        Change roles
      </DialogButton>
      <ActionButton
        size="small"
        disabled={!other}
        run={() => call("post", `${MEMBER}reset-link/`, { path })}
        onDone={setLink}
      >
        Reset password
      </ActionButton>
      <DialogButton
        size="small"
        disabled={!other}
        dialog={(close) => <Removal {...about} onClose={close} />}
      >
        Remove
      </DialogButton>
      {link && (
        <IssuedLink
          title={`A new password for ${member.username}`}
          link={link}
          onClose={() => setLink(undefined)}
        />
      )}
    </>
  );
}

function Roles({ member, path, onClose }: Props) {
  const [roles, setRoles] = useState(member.roles);
  const save = useAction(() => call("put", MEMBER, { path, body: { roles } }), onClose);
  return (
    <FormDialog
      title={member.username}
      onClose={onClose}
      action={save}
      submit="Save"
      disabled={!roles.length}
    >
      <CheckboxGroup label="Roles" options={ROLES} value={roles} onChange={setRoles} />
    </FormDialog>
  );
}

function Removal({ member, path, onClose }: Props) {
  const remove = useAction(() => call("delete", MEMBER, { path }), onClose);
  return (
    <FormDialog
      title={`Remove ${member.username}?`}
      onClose={onClose}
      action={remove}
      submit="Remove"
      variant="danger"
    >
      <p>They lose access at once. Their answers stay, and their open pairs go to the others.</p>
    </FormDialog>
  );
}
