import {
  ChartColumn,
  GraduationCap,
  Inbox,
  LayoutTemplate,
  type LucideIcon,
  Scissors,
  TextCursorInput,
  TriangleAlert,
} from 'lucide-preact';
import type { AnyComponent } from 'preact';
import lazy from 'preact-iso/lazy';
import type { Queue, Role } from '#contracts';
import { t } from './messages.js';

export interface PageRoute {
  /** As preact-iso reads it: `:id` is a parameter, and `:id?` may be left out. */
  path: string;
  /** Any one of them opens it. */
  roles: Role[];
  page: AnyComponent;
  menu?: { href: string; label: string; icon: LucideIcon; group?: string; queue?: Queue };
}

const RecordPage = lazy(() => import('../pages/record/index.js'));

export const ROUTES: PageRoute[] = [
  {
    path: '/',
    roles: ['read', 'submit'],
    page: lazy(() => import('../pages/inbox/index.js')),
    menu: { href: '/', label: t('inbox'), icon: Inbox },
  },
  {
    path: '/split',
    roles: ['read'],
    page: lazy(() => import('../pages/queues/split-queue.js')),
    menu: { href: '/split', label: t('splitQueue'), icon: Scissors, group: t('review'), queue: 'split' },
  },
  {
    path: '/review',
    roles: ['read'],
    page: lazy(() => import('../pages/queues/field-queue.js')),
    menu: { href: '/review', label: t('fieldQueue'), icon: TextCursorInput, group: t('review'), queue: 'field' },
  },
  {
    path: '/exceptions',
    roles: ['read'],
    page: lazy(() => import('../pages/queues/exceptions.js')),
    menu: { href: '/exceptions', label: t('exceptions'), icon: TriangleAlert, group: t('review'), queue: 'exceptions' },
  },
  { path: '/split/:id', roles: ['read'], page: lazy(() => import('../pages/split/index.js')) },
  { path: '/review/:id', roles: ['read'], page: RecordPage },
  { path: '/records/:id', roles: ['read'], page: RecordPage },
  { path: '/files/:id', roles: ['read'], page: lazy(() => import('../pages/file/index.js')) },
  {
    path: '/costs',
    roles: ['read'],
    page: lazy(() => import('../pages/costs/index.js')),
    menu: { href: '/costs', label: t('costs'), icon: ChartColumn, group: t('manage') },
  },
  {
    path: '/formats/:name?',
    roles: ['read'],
    page: lazy(() => import('../pages/formats/index.js')),
    menu: { href: '/formats', label: t('formats'), icon: LayoutTemplate, group: t('manage') },
  },
  {
    path: '/learned',
    roles: ['read'],
    page: lazy(() => import('../pages/learned/index.js')),
    menu: { href: '/learned', label: t('learned'), icon: GraduationCap, group: t('manage') },
  },
];
