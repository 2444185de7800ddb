import { call } from "@/api/client";
import { useAction } from "@/api/hooks";
import { useUser } from "@/api/scope";
import { Form, useFields } from "@/ui/Form";
import { Card } from "@/ui/Layout";
import { Page } from "@/ui/Page";
import { toast } from "@/ui/Toasts";
import { ApiTokens } from "./ApiTokens";
import { PasswordField } from "./CredentialFields";

const BLANK = { current: "", password: "" };

export default function AccountPage() {
  const user = useUser();
  const { values, set, bind } = useFields(BLANK);
  const change = useAction(
    () => call("post", "/api/v1/account/password/", { body: values }),
    () => {
      set(BLANK);
      toast("Your password is changed.");
    },
  );
  return (
    <Page title="Your account" description={user.username} back={{ to: "/", label: "Home" }} narrow>
      <Card title="Password" description="Changing it signs out every other browser.">
        <Form action={change} submit="Change password">
          <PasswordField label="Current password" {...bind("current")} />
          <PasswordField label="New password" fresh {...bind("password")} />
        </Form>
      </Card>
      {user.can_create_projects && <ApiTokens />}
    </Page>
  );
}
