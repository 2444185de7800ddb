import { createContext, use, useId, type ComponentProps, type ReactNode } from "react";
import { classes } from "./classes";
import styles from "./Fields.module.css";

/** The server's complaints, by field name. Form provides them. */
export const FieldErrors = createContext<Record<string, string>>({});

export interface Labelled {
  label: string;
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
  name?: string;
}

type Native<Tag extends "input" | "textarea" | "select", Value> = Labelled &
  Omit<ComponentProps<Tag>, "value" | "onChange"> & {
    value: Value;
    onChange: (value: Value) => void;
  };

function Field<Props extends Labelled & { className?: string }>({
  of,
  children,
}: {
  of: Props;
  children: (control: Omit<Props, keyof Labelled>) => ReactNode;
}) {
  const { label, hideLabel, hint, error, className, ...rest } = of;
  const id = useId();
  const complaint = use(FieldErrors)[of.name ?? ""] ?? error;
  const control = {
    ...rest,
    id,
    className: styles.control,
    "aria-invalid": complaint ? true : undefined,
    "aria-describedby": complaint || hint ? `${id}-note` : undefined,
  };
  return (
    <div className={classes(styles.field, className)}>
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : styles.label}>
        {label}
      </label>
      {children(control as unknown as Props)}
      {(complaint || hint) && (
        <p id={`${id}-note`} className={complaint ? styles.error : styles.hint}>
          {complaint ?? hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ onChange, ...props }: Native<"input", string>) {
  return (
    <Field of={props}>
      {(control) => <input {...control} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

export function TextArea({ onChange, ...props }: Native<"textarea", string>) {
  return (
    <Field of={props}>
      {(control) => (
        <textarea rows={3} {...control} onChange={(event) => onChange(event.target.value)} />
      )}
    </Field>
  );
}

/** Its value is null while it is empty. */
export function NumberField({ value, onChange, ...props }: Native<"input", number | null>) {
  return (
    <Field of={props}>
      {(control) => (
        <input
          type="number"
          {...control}
          value={value ?? ""}
          onChange={({ target }) => onChange(target.value === "" ? null : target.valueAsNumber)}
        />
      )}
    </Field>
  );
}

export interface Option<Value> {
  value: Value;
  label: string;
  hint?: ReactNode;
  disabled?: boolean;
}

type SelectProps<Value> = Omit<Native<"select", Value>, "value"> & {
  value: Value | null | undefined;
  options: readonly Option<Value>[];
  /** Shown until something is chosen. */
  placeholder?: string;
};

export function Select<Value extends string | number>(props: SelectProps<Value>) {
  const { value, onChange, options, placeholder, ...rest } = props;
  const choose = (text: string) => {
    const chosen = options.find((option) => String(option.value) === text);
    if (chosen) onChange(chosen.value);
  };
  return (
    <Field of={rest}>
      {(control) => (
        <select {...control} value={value ?? ""} onChange={(event) => choose(event.target.value)}>
          {value == null && <option value="">{placeholder ?? "Choose…"}</option>}
          {options.map((option) => (
            <option key={option.value} value={option.value} disabled={option.disabled}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
