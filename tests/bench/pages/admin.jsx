// An admin screen as Ant Design's own examples build one, with its default theme and transitions.

import {
  Alert,
  App,
  Avatar,
  Badge,
  Breadcrumb,
  Button,
  Card,
  Checkbox,
  DatePicker,
  Dropdown,
  Flex,
  Form,
  Input,
  Layout,
  Menu,
  Modal,
  Progress,
  Radio,
  Segmented,
  Select,
  Space,
  Statistic,
  Switch,
  Table,
  Tabs,
  Tag,
  Typography,
  Upload,
} from 'antd';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const FIRST_NAMES = ['Ann', 'Bo', 'Cy', 'Di', 'Eli', 'Fay', 'Gus', 'Hana', 'Ivo', 'Jo'];
const LAST_NAMES = ['Reed', 'Marsh', 'Fenn', 'Moss', 'Brook'];
const ROLES = ['Viewer', 'Commenter', 'Editor', 'Maintainer', 'Owner'];
const SECTIONS = ['Dashboard', 'People', 'Projects', 'Billing', 'Integrations', 'Audit log'];

const MEMBERS = LAST_NAMES.flatMap((last) => FIRST_NAMES.map((first) => [first, last])).map(([first, last], at) => ({
  name: `${first} ${last}`,
  email: `${first}.${last}@example.com`.toLowerCase(),
  role: ROLES[at % ROLES.length],
  status: at % 7 ? 'Active' : 'Suspended',
  storage: (at * 37) % 100,
}));

const STATUS_COLOURS = { Active: 'green', Suspended: 'red', Invited: 'blue' };
const COLUMNS = [
  {
    title: 'Member',
    dataIndex: 'name',
    sorter: (one, other) => one.name.localeCompare(other.name),
    render: (name) => (
      <Space>
        <Avatar size="small">{name[0]}</Avatar>
        <Typography.Link href={`#${name}`}>{name}</Typography.Link>
      </Space>
    ),
  },
  { title: 'Address', dataIndex: 'email' },
  { title: 'Access', dataIndex: 'role' },
  { title: 'Status', dataIndex: 'status', render: (status) => <Tag color={STATUS_COLOURS[status]}>{status}</Tag> },
  { title: 'Storage', dataIndex: 'storage', render: (percent) => <Progress percent={percent} size="small" /> },
  {
    title: 'Actions',
    render: () => (
      <Space>
        <Button size="small">Edit</Button>
        <Button size="small" danger>
          Remove
        </Button>
      </Space>
    ),
  },
];

let scriptedClicks = 0;
addEventListener('click', (event) => event.isTrusted || scriptedClicks++, true);

function InviteDialog({ open, onClose, onInvite }) {
  const [form] = Form.useForm();
  return (
    <Modal title="New member" open={open} okText="Send invitation" onOk={form.submit} onCancel={onClose}>
      <Form form={form} name="invite" layout="vertical" initialValues={{ role: ROLES[0] }} onFinish={onInvite}>
        <Form.Item name="name" label="Full name" rules={[{ required: true }]}>
          <Input />
        </Form.Item>
        <Form.Item name="email" label="Email" rules={[{ required: true }]}>
          <Input />
        </Form.Item>
        <Form.Item name="role" label="Role">
          <Select options={ROLES.map((value) => ({ value }))} />
        </Form.Item>
        <Form.Item name="welcome" valuePropName="checked">
          <Checkbox>Include a welcome note</Checkbox>
        </Form.Item>
      </Form>
    </Modal>
  );
}

function Settings({ onSave }) {
  return (
    <Form name="settings" layout="vertical" initialValues={{ visibility: 'Private' }} onFinish={onSave}>
      <Form.Item name="workspace" label="Workspace name" rules={[{ required: true }]}>
        <Input />
      </Form.Item>
      <Form.Item name="visibility" label="Visibility">
        <Radio.Group options={['Private', 'Internal', 'Public']} />
      </Form.Item>
      <Form.Item name="twoStep" label="Require two-step sign-in">
        <Switch />
      </Form.Item>
      <Button type="primary" htmlType="submit">
        Save changes
      </Button>
    </Form>
  );
}

function Toolbar() {
  const formats = ['CSV', 'JSON'].map((label) => ({ key: label, label }));
  return (
    <Space>
      <Segmented options={['Everyone', 'Staff', 'Guests']} />
      <DatePicker.RangePicker placeholder={['Joined from', 'Joined until']} />
      <Upload>
        <Button>Import</Button>
      </Upload>
      <Dropdown menu={{ items: formats }}>
        <Button>Export</Button>
      </Dropdown>
    </Space>
  );
}

function People() {
  const { message } = App.useApp();
  const [invited, setInvited] = useState([]);
  const [isInviting, setInviting] = useState(false);
  const members = [...invited.map((member) => ({ ...member, status: 'Invited', storage: 0 })), ...MEMBERS];

  function invite(member) {
    setInvited([member, ...invited]);
    setInviting(false);
    message.success(`Invitation sent to ${member.name}`);
  }

  async function save(settings) {
    await fetch(`/state?${encodeURIComponent(JSON.stringify({ invited, settings, scriptedClicks }))}`);
    message.success(`Saved ${settings.workspace}, with ${members.length} members`);
  }

  const table = (
    <Table
      size="small"
      rowKey="email"
      rowSelection={{}}
      columns={COLUMNS}
      dataSource={members}
      pagination={{ pageSize: 50 }}
    />
  );
  return (
    <Card>
      <Flex justify="space-between" align="center">
        <Statistic title="Seats in use" value={members.length} suffix="/ 80" />
        <Toolbar />
        <Button type="primary" id="invite-member" onClick={() => setInviting(true)}>
          Invite member
        </Button>
      </Flex>
      <Tabs
        id="people"
        items={[
          { key: 'members', label: 'Members', children: table },
          { key: 'teams', label: 'Teams', children: 'There are no teams yet.' },
          { key: 'settings', label: 'Settings', children: <Settings onSave={save} /> },
        ]}
      />
      <InviteDialog open={isInviting} onClose={() => setInviting(false)} onInvite={invite} />
    </Card>
  );
}

createRoot(document.getElementById('root')).render(
  <App>
    <Layout>
      <Layout.Header>
        <Flex justify="space-between" align="center" style={{ height: '100%' }}>
          <Typography.Title level={4} style={{ color: '#fff', margin: 0 }}>
            Allotment Admin
          </Typography.Title>
          <Input.Search placeholder="Search" style={{ width: 320 }} />
          <Badge count={3}>
            <Avatar>AR</Avatar>
          </Badge>
        </Flex>
      </Layout.Header>
      <Layout>
        <Layout.Sider theme="light">
          <Menu mode="inline" selectedKeys={['People']} items={SECTIONS.map((label) => ({ key: label, label }))} />
        </Layout.Sider>
        <Layout.Content style={{ padding: 16 }}>
          <Breadcrumb items={[{ title: 'Home', href: '#' }, { title: 'People' }]} />
          <Alert type="info" showIcon title="Your plan renews next month." style={{ margin: '8px 0' }} />
          <People />
        </Layout.Content>
      </Layout>
    </Layout>
  </App>,
);
