import { TextField } from "@/ui/Fields";

interface Props {
  name: string;
  value: string;
  onChange: (value: string) => void;
  label?: string;
  /** It is being chosen, not recalled. */
  fresh?: boolean;
}

export function UsernameField({ fresh, ...field }: Props) {
  return (
    <TextField
      label="Username"
      hint={fresh && "Letters, digits and . - _ @ +, without spaces."}
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      required
      {...field}
    />
  );
}

export function PasswordField({ fresh, ...field }: Props) {
  return (
    <TextField
      label="Password"
      type="password"
      hint={fresh && "At least 8 characters."}
      autoComplete={fresh ? "new-password" : "current-password"}
      required
      {...field}
    />
  );
}
