import { useTranslation } from "@/i18n/translations";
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
  const { t } = useTranslation();
  return (
    <TextField
      label={t("join.username")}
      hint={fresh && t("join.usernameHint")}
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      required
      {...field}
    />
  );
}

export function PasswordField({ fresh, ...field }: Props) {
  const { t } = useTranslation();
  return (
    <TextField
      label={t("join.password")}
      type="password"
      hint={fresh && t("join.passwordHint")}
      autoComplete={fresh ? "new-password" : "current-password"}
      required
      {...field}
    />
  );
}
