import { Link, type LinkProps } from "react-router";
import { buttonClass, type ButtonLook } from "./Button";

export function ButtonLink(props: LinkProps & ButtonLook) {
  const { variant, size, className, icon: Icon, children, ...rest } = props;
  return (
    <Link {...rest} className={buttonClass({ variant, size, className })}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}
