import { call } from "@/api/client";
import { useAction } from "@/api/hooks";
import { SESSION } from "@/api/queryClient";
import { Form, useFields } from "@/ui/Form";
import { PasswordField, UsernameField } from "./CredentialFields";
import { Doorway } from "./Doorway";

export function SignIn() {
  const { values, bind } = useFields({ username: "", password: "" });
  const signIn = useAction(() => call("post", SESSION, { body: values }));
  return (
    <Doorway
      title="Sign in"
      footer="New here, or lost your password? Ask a researcher of your project for a link."
    >
      <Form action={signIn} submit="Sign in">
        <UsernameField {...bind("username")} />
        <PasswordField {...bind("password")} />
      </Form>
    </Doorway>
  );
}
