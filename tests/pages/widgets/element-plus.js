// Element Plus, with rows from /plots.json.

import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp, reactive } from 'vue/dist/vue.esm-bundler.js';

const template = `<el-form label-width="120px" style="width: 500px">
  <el-form-item label="Password"><el-input v-model="form.password" type="password" show-password /></el-form-item>
  <el-form-item label="Watered"><el-switch v-model="form.watered" /></el-form-item>
  <el-form-item label="Rating"><el-rate v-model="form.rating" /></el-form-item>
</el-form>
<el-table :data="plots" @selection-change="(rows) => (form.chosen = rows.map((row) => row.holder))">
  <el-table-column type="selection" />
  <el-table-column prop="holder" label="Holder" />
  <el-table-column prop="helper" label="Helper" />
  <el-table-column #default="{ row }">
    <el-dropdown @command="form.archived = row.holder + ' with ' + row.helper">
      <span>More</span>
      <template #dropdown><el-dropdown-menu><el-dropdown-item>Archive</el-dropdown-item></el-dropdown-menu></template>
    </el-dropdown>
  </el-table-column>
</el-table>`;

fetch('/plots.json').then(async (answer) => {
  const plots = await answer.json();
  const form = (window.state = reactive({ password: '', watered: !!plots[0].watered, rating: 0 }));
  createApp({ template, setup: () => ({ form, plots }) })
    .use(ElementPlus)
    .mount('main');
});
