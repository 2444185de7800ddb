import { CircleUser, LogOut } from "lucide-react";
import { useEffect } from "react";
import { Link, Outlet, useMatch, useSearchParams } from "react-router";
import { call } from "@/api/client";
import { useGet } from "@/api/hooks";
import { SESSION } from "@/api/queryClient";
import { UserScope } from "@/api/scope";
import { SignIn } from "@/features/account/SignIn";
import { ActionButton } from "@/ui/ActionButton";
import { Brand } from "@/ui/Brand";
import { ButtonLink } from "@/ui/ButtonLink";
import { Row } from "@/ui/Layout";
import { Loaded, Loading } from "@/ui/States";
import styles from "./Shell.module.css";

/** Asks for a sign-in where the visitor is, so that they carry on at the address they wanted. */
export function Shell() {
  const session = useGet(SESSION, {});
  const next = useSearchParams()[0].get("next");
  const atHome = useMatch("/");
  return (
    <Loaded query={session}>
      {({ user }) => {
        if (!user) return <SignIn />;
        if (atHome && next?.startsWith("/label/")) return <Leave to={next} />;
        return (
          <UserScope value={user}>
            <Header username={user.username} />
            <Outlet />
          </UserScope>
        );
      }}
    </Loaded>
  );
}

function Leave({ to }: { to: string }) {
  useEffect(() => location.replace(location.origin + to), [to]);
  return <Loading />;
}

async function signOut() {
  await call("delete", SESSION, {});
  // A fresh page holds nothing of the person who left.
  location.assign("/");
  await new Promise(() => undefined);
}

function Header({ username }: { username: string }) {
  return (
    <header className={styles.header}>
      <a className={styles.skip} href="#content">
        Skip to the content
      </a>
      <Link to="/" className={styles.home}>
        <Brand />
      </Link>
      <Row gap={1}>
        <ButtonLink to="/account" variant="quiet" size="small" icon={CircleUser}>
          {username}
        </ButtonLink>
        <ActionButton variant="quiet" size="small" icon={LogOut} run={signOut}>
          Sign out
        </ActionButton>
      </Row>
    </header>
  );
}

export function PlainLayout() {
  return (
    <main id="content" className={styles.plain}>
      <Outlet />
    </main>
  );
}
