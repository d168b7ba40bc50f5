// The bar above every view: its sections, the theme, and the menu of the server and the user.
import {
  ArchiveRestore,
  HardDrive,
  LogOut,
  Moon,
  Plus,
  ScrollText,
  Settings2,
  Sun,
  UserRound,
  Users,
} from "lucide-react";
import { type ReactNode, use } from "react";
import { Link } from "wouter";
import { useAction } from "./api/actions.ts";
import { remove } from "./api/client.ts";
import { useTheme } from "./lib/theme.ts";
import { May, MeContext } from "./people/me.ts";
import { SIGN_IN_PATH } from "./people/sign-in.tsx";
import { Menu } from "./ui/menu.tsx";
import { Failure } from "./ui/states.tsx";

const SECTIONS: [string, string, RegExp][] = [
  ["Runs", "/", /^\/(runs|$)/],
  ["Collections", "/collections", /^\/collections/],
  ["Experiments", "/experiments", /^\/experiments/],
  ["Compare", "/compare", /^\/(compare|report)/],
  ["Workers", "/workers", /^\/workers/],
];

function ThemeButton(): ReactNode {
  const [theme, setTheme] = useTheme();
  const other = theme === "dark" ? "light" : "dark";
  const label = `Use the ${other} theme`;
  return (
    <button
      type="button"
      className="button icon quiet"
      aria-label={label}
      title={label}
      onClick={() => setTheme(other)}
    >
      {theme === "dark" ? <Sun /> : <Moon />}
    </button>
  );
}

function ServerMenu(): ReactNode {
  const me = use(MeContext);
  // A full page load leaves nothing of this user's in memory.
  const signOut = useAction(
    () => remove("/session").then(() => null),
    () => location.assign(SIGN_IN_PATH),
  );
  if (!me) return null;
  return (
    <>
      <Menu label="Server and account" face={me.open ? <Settings2 /> : <UserRound />}>
        {!me.open && <p className="muted">{me.name === null ? "The server's admin" : `${me.name}, ${me.role}`}</p>}
        <Link href="/bin">
          <ArchiveRestore /> Bin
        </Link>
        <Link href="/disk">
          <HardDrive /> Disk use
        </Link>
        <May right="administer">
          <Link href="/users">
            <Users /> Users
          </Link>
          <Link href="/audit">
            <ScrollText /> Audit trail
          </Link>
        </May>
        {me.signedIn && (
          <button type="button" onClick={() => signOut.run()}>
            <LogOut /> Sign out
          </button>
        )}
      </Menu>
      <Failure error={signOut.error} />
    </>
  );
}

export function TopBar({ path }: { path: string }): ReactNode {
  const sections = use(MeContext) ? SECTIONS : [];
  return (
    <header className="top-bar">
      <div className="top-bar-inner">
        <Link href="/" className="brand">
          <img src="/favicon.svg" alt="" width={26} height={26} />
          Solveyard
        </Link>
        <nav aria-label="Main">
          {sections.map(([name, href, pattern]) => (
            <Link key={href} href={href} aria-current={pattern.test(path) ? "page" : undefined}>
              {name}
            </Link>
          ))}
        </nav>
        <ThemeButton />
        <ServerMenu />
        <May right="submit">
          <Link href="/submit" className="button primary">
            <Plus /> Submit
          </Link>
        </May>
      </div>
    </header>
  );
}
